import shutil

import pytest
from safetensors.numpy import load_file

from models.store import Store
from models.training.examples import CORPUS, load_readings

torch = pytest.importorskip("torch", reason="needs the train extra")


def save_tiny_model(folder):
    from transformers import LlamaConfig, LlamaModel

    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 1}
    LlamaModel(LlamaConfig(vocab_size=49152, **sizes)).save_pretrained(folder)


def test_a_stopped_run_resumes_to_the_same_adapter_and_learns(tmp_path, monkeypatch):
    from models.training import loop, tagger

    save_tiny_model(tmp_path)
    shutil.copy(Store().base() / "tokenizer.json", tmp_path)
    monkeypatch.setattr(tagger, "LAYERS", 1)
    monkeypatch.setattr(loop, "CHECKPOINT_STEPS", 10)
    readings, recipe = load_readings([CORPUS / "puzzles.txt"])[:8], loop.Recipe(epochs=40, rate=0.02)

    steps = []
    loop.train(lambda: tagger.Tagger(tmp_path), readings, tmp_path / "whole", recipe, steps.append)
    assert steps[-1].loss < steps[0].loss * 0.7

    def stop(step):
        if step.number == 25:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        loop.train(lambda: tagger.Tagger(tmp_path), readings, tmp_path / "resumed", recipe, stop)
    assert not (tmp_path / "resumed").exists()
    steps.clear()
    loop.train(lambda: tagger.Tagger(tmp_path), readings, tmp_path / "resumed", recipe, steps.append)
    assert steps[0].number == 21
    whole, resumed = load_file(tmp_path / "whole"), load_file(tmp_path / "resumed")
    assert all((whole[name] == resumed[name]).all() for name in whole)


@pytest.mark.parametrize(("has_bfloat16", "precision"), [(True, torch.bfloat16), (False, torch.float32)])
def test_a_processor_trains_in_bfloat16_only_if_it_has_it(tmp_path, monkeypatch, has_bfloat16, precision):
    from models.training.lora import load_frozen

    save_tiny_model(tmp_path)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True, "avx512_bf16": has_bfloat16})
    assert load_frozen(tmp_path).dtype == precision
