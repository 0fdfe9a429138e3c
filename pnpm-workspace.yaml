packages:
  - apps/*
  - packages/*

# The root scripts start pnpm through npx, so that a fresh clone needs only Node.
verifyDepsBeforeRun: install
managePackageManagerVersions: false
confirmModulesPurge: false
updateNotifier: false

# These ship their binaries in packages, so their install scripts are not needed.
ignoredBuiltDependencies:
  - '@photostructure/sqlite'
  - esbuild
  - lmdb
  - msgpackr-extract
