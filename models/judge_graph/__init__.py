"""The judge's network: an ONNX graph that ships without weights, and the code that fills it from the download."""
