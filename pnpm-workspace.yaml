packages:
  - packages/*
  - examples/*

# Neither needs its install script: esbuild's binary is an optional dependency, and msw's is for browsers.
allowBuilds:
  esbuild: false
  msw: false
