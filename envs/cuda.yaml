# Training jobs under --sdm conda, unless device is cpu. PyPI's torch brings its own CUDA
# libraries, so this installs on a login node that has no driver.
channels:
  - conda-forge
dependencies:
  - python =3.11
  - pip
  - pip:
      # PyPI's last torch for CUDA 12.6, which runs on cards from the P100 and V100 to the H200.
      # Blackwell cards need a later one.
      - torch ==2.7.1
      - ctranslate2 >=4.9
      - filelock >=3.16
      - huggingface-hub >=0.30
      - numpy >=2
      - openpyxl
      - pandas >=2.2
      - peft >=0.15
      - platformdirs >=4
      - py3langid >=0.3
      - pyarrow
      - pydantic >=2.7
      - regex
      - sacrebleu >=2.4
      - safetensors
      - scikit-learn >=1.5
      - scipy
      - tqdm
      - transformers >=5
