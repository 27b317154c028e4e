"""Writes the shipped graph: `python -m models.judge_graph.export FOLDER`, given the judge's downloaded weights.

The graph is DeBERTa-v3's forward pass, written out because a traced one cannot skip work:
positions arrive already projected, and the last layer computes only the token that is classified.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from models.judge_graph.weights import (
    GRAPH,
    HEAD_SIZE,
    HEADS,
    LAYERS,
    MAX_TOKENS,
    NORM_EPSILON,
    graph_tensors,
)


class GraphWriter:
    """Values are names, and each method appends the nodes that compute one."""

    def __init__(self, download: Path) -> None:
        self.nodes: list[NodeProto] = []
        self.tensors = {
            name: TensorProto(
                name=name,
                dims=tensor.shape,
                data_type=helper.np_dtype_to_tensor_dtype(tensor.dtype),
                data_location=TensorProto.EXTERNAL,
                external_data=[{"key": "location", "value": name}],
            )
            for name, tensor in graph_tensors(download)
        }

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"v{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, value: int | float | list[int]) -> str:
        name = str(value)
        array = np.array(value, np.float32 if isinstance(value, float) else np.int64)
        self.tensors[name] = numpy_helper.from_array(array, name)
        return name

    def linear(self, value: str, name: str) -> str:
        return self.node("Add", self.node("MatMul", value, f"{name}.weight"), f"{name}.bias")

    def norm(self, value: str, name: str) -> str:
        return self.node("LayerNormalization", value, f"{name}.weight", f"{name}.bias", epsilon=NORM_EPSILON)

    def residual(self, value: str, skipped: str, name: str) -> str:
        return self.norm(self.node("Add", self.linear(value, f"{name}.dense"), skipped), f"{name}.LayerNorm")

    def heads(self, value: str, name: str) -> str:
        split = self.node("Reshape", self.linear(value, name), self.constant([0, 0, HEADS, HEAD_SIZE]))
        return self.node("Transpose", split, perm=[0, 2, 1, 3])

    def swapped(self, value: str) -> str:
        return self.node("Transpose", value, perm=[0, 1, 3, 2])

    def first_token(self, value: str) -> str:
        return self.node("Gather", value, self.constant([0]), axis=-2)

    def position_scores(self, content: str, name: str, window: tuple[str, str], columns: str) -> str:
        positions = self.node("Slice", f"{name}.positions", *window, self.constant([2]))
        return self.node("GatherElements", self.node("MatMul", content, positions), columns, axis=3)

    def distances(self) -> tuple[tuple[str, str], str]:
        """The window of position columns that this length can reach, and each token pair's column within it."""
        batch, length = (self.node("Shape", "input_ids", start=axis, end=axis + 1) for axis in (0, 1))
        start = self.node("Sub", self.constant([MAX_TOKENS]), length)
        end = self.node("Add", self.constant([MAX_TOKENS - 1]), length)
        places = self.node("Range", self.constant(0), self.node("Squeeze", length), self.constant(1))
        distance = self.node("Sub", self.node("Unsqueeze", places, self.constant([1])), places)
        columns = self.node("Add", distance, self.node("Sub", length, self.constant(1)))
        shape = self.node("Concat", batch, self.constant([HEADS, 1, 1]), axis=0)
        return (start, end), self.node("Expand", columns, shape)

    def logits(self) -> str:
        window, by_query = self.distances()
        by_key = self.swapped(by_query)
        present = self.node("Cast", "attention_mask", to=TensorProto.FLOAT)
        padding = self.node("Mul", self.node("Sub", present, self.constant(1.0)), self.constant(1e9))
        padding = self.node("Unsqueeze", padding, self.constant([1, 2]))
        words = self.node("Cast", self.node("Gather", "words", "input_ids"), to=TensorProto.FLOAT)
        state = self.norm(words, "embeddings.LayerNorm")
        for layer in range(LAYERS):
            name = f"layer.{layer}"
            query_name, key_name = f"{name}.attention.self.query_proj", f"{name}.attention.self.key_proj"
            keys, values = self.heads(state, key_name), self.heads(state, f"{name}.attention.self.value_proj")
            to_keys = self.swapped(self.position_scores(keys, query_name, window, by_key))
            if layer == LAYERS - 1:
                state, by_query, to_keys = map(self.first_token, (state, by_query, to_keys))
            queries = self.heads(state, query_name)
            to_positions = self.position_scores(queries, key_name, window, by_query)
            scores = self.node("Sum", self.node("MatMul", queries, self.swapped(keys)), to_positions, to_keys)
            scores = self.node("Add", self.node("Mul", scores, self.constant((3 * HEAD_SIZE) ** -0.5)), padding)
            mixed = self.node("Transpose", self.node("MatMul", self.node("Softmax", scores), values), perm=[0, 2, 1, 3])
            mixed = self.node("Reshape", mixed, self.constant([0, 0, HEADS * HEAD_SIZE]))
            state = self.residual(mixed, state, f"{name}.attention.output")
            widened = self.node("Gelu", self.linear(state, f"{name}.intermediate.dense"))
            state = self.residual(widened, state, f"{name}.output")
        pooled = self.node("Gemm", self.node("Flatten", state), "pooler.dense.weight", "pooler.dense.bias", transB=1)
        return self.node("Gemm", self.node("Gelu", pooled), "classifier.weight", "classifier.bias", transB=1)

    def model(self) -> ModelProto:
        self.nodes.append(helper.make_node("Softmax", [self.logits()], ["probabilities"]))
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, ["batch", "length"])
            for name in ("input_ids", "attention_mask")
        ]
        output = helper.make_tensor_value_info("probabilities", TensorProto.FLOAT, ["batch", 3])
        graph = helper.make_graph(self.nodes, "judge", inputs, [output], list(self.tensors.values()))
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)


if __name__ == "__main__":
    GRAPH.write_bytes(GraphWriter(Path(sys.argv[1])).model().SerializeToString())
