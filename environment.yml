name: rbf-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.16
  - pip
  - pip:
      - -r requirements.txt
