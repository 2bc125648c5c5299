"""The parts of the API's description that FastAPI cannot work out from the routes."""

from typing import Any

from pydantic import BaseModel

REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"description": "One sentence with cause and remedy", "content": {"text/plain": {}}}
    for status in ("4XX", 503)
}


def json_body(model: type[BaseModel]) -> dict[str, Any]:
    """Describe a body that the route parses itself, off the event loop and whatever its content type says."""
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inlined(definitions[node["$ref"].rpartition("/")[2]])
        return {key: inlined(value) for key, value in node.items() if (key, value) != ("format", "binary")}

    return {"requestBody": {"required": True, "content": {"application/json": {"schema": inlined(schema)}}}}
