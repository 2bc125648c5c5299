"""Named entities from a pretrained token classifier."""
