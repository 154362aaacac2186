# Every job under --sdm conda, except training on a GPU.
channels:
  - conda-forge
dependencies:
  - python =3.11
  - pytorch-cpu >=2.6
  - faker
  - jinja2
  - markdown-it-py
  - matplotlib-base
  - numpy >=2
  - openpyxl
  - pandas
  - phonenumbers
  - pooch
  - pyarrow
  - pydantic >=2.7
  - pyyaml
  - regex
  - sacrebleu >=2.4
  - safetensors
  - scipy
  - tqdm
  - wordfreq
  - pip
  - pip:
      - kenlm >=0.3
