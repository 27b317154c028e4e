"""First-order logic: the tree, operations on it, its printers and its parser."""
