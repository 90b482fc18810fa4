# For --software-deployment-method conda. study.post-deploy.sh adds the pinned packages.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
