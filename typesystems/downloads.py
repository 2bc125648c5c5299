"""The files that people import into their own projects. `python -m typesystems.downloads` writes them again."""

import json
from pathlib import Path

from typesystems.layers import layer_json
from typesystems.schemes import SCHEMES
from typesystems.uima import type_system

FOLDER = Path(__file__).parent


def downloads() -> dict[str, str]:
    """Each file's content, by its name."""
    files = {}
    for name, scheme in SCHEMES.items():
        # Importing overwrites layers of the same name, and a project's own entity layer has to survive that.
        layers = [layer_json(layer) for layer in scheme.layers if not layer.built_in]
        files[f"{name}-layers.json"] = json.dumps(layers, indent=2) + "\n"
        files[f"{name}-typesystem.xml"] = type_system(scheme).to_xml()
    return files


if __name__ == "__main__":
    for file_name, content in downloads().items():
        (FOLDER / file_name).write_text(content, encoding="utf-8", newline="\n")
        print(FOLDER / file_name)
