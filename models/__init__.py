"""The local models: their store, the reader, the splitter, the link judge, and training."""
