"""Turns a Program into WebAssembly. docs/wasm.md is the guide to these modules."""
