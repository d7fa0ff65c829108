packages:
  - packages/*
  - examples/*

# None needs its install script: esbuild's binary is an optional dependency, msw's is for browsers, and the rest are
# optional speed-ups and notices.
allowBuilds:
  cpu-features: false
  esbuild: false
  msgpackr-extract: false
  msw: false
  protobufjs: false
  ssh2: false
