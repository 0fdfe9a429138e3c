packages:
  - apps/*
  - packages/*

# The root scripts start pnpm through npx, so that a fresh clone needs only Node.
verifyDepsBeforeRun: install
managePackageManagerVersions: false
confirmModulesPurge: false
updateNotifier: false

# Dependencies ship their binaries in packages, and the root's `prepare`, which builds, is for npm.
ignoreScripts: true
