# A cluster for any number of jobs. Set `image` to your build of the target `session`.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: millrace
spec:
  image: example.com/millrace-flink:1
  flinkVersion: v2_3
  serviceAccount: flink
  flinkConfiguration:
    taskmanager.numberOfTaskSlots: '2'
    # The JVMs leave this memory to the Node processes, which hold the state.
    taskmanager.memory.task.off-heap.size: 2560m
    taskmanager.memory.managed.size: 0m
    jobmanager.memory.off-heap.size: 1024m
    execution.checkpointing.dir: file:///state/millrace/checkpoints
    execution.checkpointing.savepoint-dir: file:///state/millrace/savepoints
    high-availability.type: kubernetes
    high-availability.storageDir: file:///state/millrace/leadership
  jobManager:
    resources:
      requests:
        cpu: '1'
        memory: 2Gi
  taskManager:
    resources:
      requests:
        cpu: '2'
        memory: 4Gi
  podTemplate:
    spec:
      securityContext:
        # The group of the image's user.
        fsGroup: 9999
        fsGroupChangePolicy: OnRootMismatch
      containers:
        - name: flink-main-container
          volumeMounts:
            - name: state
              mountPath: /state
      volumes:
        - name: state
          persistentVolumeClaim:
            claimName: millrace-state
