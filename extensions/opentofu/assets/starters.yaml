version: 1
providers:
  opentofu: &module
    files: starter
  terraform: *module
