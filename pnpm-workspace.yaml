packages:
  - packages/*
  - examples/*
  # It is installed from tarballs, as a user's own app would be.
  - "!examples/next"

# No dependency needs its install script: esbuild's binary is an optional dependency, msw's is for browsers, and the rest
# are optional speed-ups and notices. The root's `prepare` is for npm's installs from git.
ignoreScripts: true
