# A cluster for one job. Set `image` to your build of the target `application`.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: orders
spec:
  image: example.com/orders:1
  flinkVersion: v2_3
  serviceAccount: flink
  flinkConfiguration:
    taskmanager.numberOfTaskSlots: '2'
    # The JVMs leave this memory to the Node processes, which hold the state.
    taskmanager.memory.task.off-heap.size: 2560m
    taskmanager.memory.managed.size: 0m
    jobmanager.memory.off-heap.size: 1024m
    execution.checkpointing.dir: file:///state/orders/checkpoints
    execution.checkpointing.savepoint-dir: file:///state/orders/savepoints
    high-availability.type: kubernetes
    high-availability.storageDir: file:///state/orders/leadership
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
  job:
    jarURI: local:///opt/flink/usrlib/job.jar
    entryClass: millrace.flink.Main
    args: []
    parallelism: 4
    # A change of this file stops the job with a savepoint, and starts the new one from it.
    upgradeMode: savepoint
