# Every job under --sdm conda, except training on a GPU.
channels:
  - conda-forge
dependencies:
  - python =3.11
  - pytorch-cpu >=2.6
  - jinja2
  - markdown-it-py
  - matplotlib-base
  - numpy >=2
  - openpyxl
  - pandas
  - pydantic >=2.7
  - pyyaml
  - regex
  - sacrebleu >=2.4
  - safetensors
  - scipy
  - tqdm
  - pip
  - pip:
      - kenlm >=0.3
