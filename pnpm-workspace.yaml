packages:
  - apps/*
  - packages/*

# The root scripts start pnpm through npx, so that a fresh clone needs only Node.
verifyDepsBeforeRun: install
managePackageManagerVersions: false
confirmModulesPurge: false
updateNotifier: false

# esbuild's binary comes as a package of its own; its install script is not needed.
ignoredBuiltDependencies:
  - esbuild
