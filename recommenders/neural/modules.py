"""The torch side of a network, which both the ONNX export and the GPU run."""

from pathlib import Path
from typing import Any, Literal

import torch
import transformers

# What a network gives for each piece: label logits, or encoder states.
Output = Literal["labels", "states"]


class PieceModule(torch.nn.Module):
    """(windows, pieces) ids and mask to (windows, pieces, width) values."""

    def __init__(self, folder: Path, output: Output) -> None:
        super().__init__()
        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        loader: Any = transformers.AutoModelForTokenClassification if output == "labels" else transformers.AutoModel
        self.output = output
        self.model, report = loader.from_pretrained(
            folder, attn_implementation="eager", dtype=torch.float32, output_loading_info=True
        )
        if output == "labels" and report["missing_keys"]:
            # transformers would fill the gap with random weights.
            raise ValueError("it has no token-classification head")
        self.eval()

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        result = self.model(input_ids=ids, attention_mask=mask, output_hidden_states=self.output == "states")
        if self.output == "labels":
            return torch.as_tensor(result.logits)
        # The last layer alone is specialised to the encoder's own task; middle layers know more about words.
        depth = len(result.hidden_states) - 1
        return torch.stack([result.hidden_states[depth * quarters // 4] for quarters in (2, 3, 4)]).mean(0)
