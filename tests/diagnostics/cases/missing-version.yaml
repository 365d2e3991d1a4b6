extends: support/base.yaml
