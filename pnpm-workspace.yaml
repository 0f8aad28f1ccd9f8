packages:
  - assembly
  - packages/*
  - apps/*
  - bench
  - scripts

# esbuild's binary comes as an optional dependency; its install script only checks it.
ignoredBuiltDependencies:
  - esbuild
  - protobufjs
