# Checkpoints, savepoints, dropped records and the leader's files. Every pod mounts it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: millrace-state
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 20Gi
