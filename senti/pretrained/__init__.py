"""What the pretrained methods and the judges share: base models, adapters, fast decoding."""
