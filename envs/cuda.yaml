# Training jobs under --sdm conda, unless device is cpu. PyPI's torch brings its own CUDA
# libraries, so this installs on a login node that has no driver.
channels:
  - conda-forge
dependencies:
  - python =3.11
  - numpy >=2
  - pydantic >=2.7
  - regex
  - sacrebleu >=2.4
  - safetensors
  - scipy
  - tqdm
  - pip
  - pip:
      - torch >=2.6,<2.14
