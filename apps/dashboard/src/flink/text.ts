import { localized } from '../common/language.ts';

export const text = localized({
  en: {
    away: 'The Flink cluster does not answer',
    version: 'Flink version',
    logs: 'Download',
    log: 'Log',
    stdout: 'Stdout',
    notSaved: 'The file could not be fetched',
    taskManagers: 'What a job prints is in the standard output of the task managers that run it.',
    none: 'No task manager has registered',
    noneHelp: 'On YARN and Kubernetes, they start when a job needs them.',
    path: 'A path or an address that all machines of the cluster can reach.',
    folderUnset: "The cluster's savepoint folder",
    ofAll: 'Of all that have completed',
    cancel: {
      withState: (name: string) =>
        `"${name}" ends at once. Its latest checkpoint is kept, and its work since then is discarded.`,
      withoutState: (name: string) =>
        `"${name}" ends at once, and no checkpoint of it is kept. To keep its state, stop it instead.`,
    },
  },
  zh: {
    away: 'Flink 集群没有响应',
    version: 'Flink 版本',
    logs: '下载',
    log: '日志',
    stdout: '标准输出',
    notSaved: '无法获取该文件',
    taskManagers: '作业打印的内容位于运行它的任务管理器的标准输出中。',
    none: '还没有任务管理器注册',
    noneHelp: '在 YARN 和 Kubernetes 上，任务管理器会在作业需要时启动。',
    path: '集群中所有机器都能访问的路径或地址。',
    folderUnset: '集群的保存点目录',
    ofAll: '基于所有已完成的检查点',
    cancel: {
      withState: (name) => `“${name}”将立即结束。最新的检查点会保留，其后的处理将被丢弃。`,
      withoutState: (name) => `“${name}”将立即结束，且不会保留任何检查点。如需保留状态，请改用停止。`,
    },
  },
});
