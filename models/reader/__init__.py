"""The language model that tags sentences, run by llama.cpp under lm-format-enforcer."""
