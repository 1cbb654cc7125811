"""The measurements behind every figure in the docs. Each opens with its method."""
