"""Writes reference.json: what the reference implementations make of a few texts.

    pip install 'tokenizers<1' onnxruntime
    python reference.py tokenizer.json model.onnx > reference.json

tokenizer.json is from sentence-transformers/all-MiniLM-L6-v2, and model.onnx
from its export, Xenova/all-MiniLM-L6-v2.
"""

import json
import sys

import numpy
import onnxruntime
from tokenizers import Tokenizer

TEXTS: list[str] = [
    "retry",
    "Retry a request that is safe to repeat.",
    "func (c *persistConn) roundTrip(req *transportRequest) error {",
    "unmarshal_json($x) <= 0x1F && ~y | z^2",
    "Café naïve Ångström İstanbul ΟΔΟΣ straße",
    "重试请求 リクエスト 요청 запрос",
    "tab\there\u00a0zero\u200bwidth\x00nul\ufffd \u2028 “quoted” — €5 \U0001f642",
    "a" * 100 + " " + "a" * 101,
]
STRIDE: int = 48  # every 48th number of the last hidden state is kept


def main(tokenizer_path: str, model_path: str) -> None:
    tokenizer = Tokenizer.from_file(tokenizer_path)
    tokenizer.no_padding()
    session = onnxruntime.InferenceSession(model_path)
    cases: list[str] = []
    for number, text in enumerate(TEXTS):
        ids = numpy.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
        states = session.run(None, inputs)[0].flatten()[::STRIDE] if number < 2 else []
        cases.append(json.dumps({"text": text, "tokens": ids[0].tolist(), "states": [round(float(x), 5) for x in states]}))
    print("[\n" + ",\n".join(cases) + "\n]")


if __name__ == "__main__":
    main(*sys.argv[1:])
