"""What the pretrained methods and the judges share: base models, adapters, fast decoding."""

import os

ADAPTER_SCALE = 2  # of the product of its two matrices

# In bfloat16, torch keeps a compiled kernel for each of its last 1,024 shapes: over a gigabyte.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "128")
os.environ.setdefault("LRU_CACHE_CAPACITY", "64")
