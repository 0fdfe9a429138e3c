import { formatCount, formatCountOf } from '../../common/format.ts';
import { localized } from '../../common/language.ts';

export const text = localized({
  en: {
    title: 'Dropped records',
    newest: (shown: number, all: number) => `The newest ${shown} of ${formatCount(all)}`,
    notListed: (count: number) => `${formatCount(count)} more counted`,
    reasons: { all: 'All', late: 'Late', skipped: 'Skipped' },
    download: 'Download all',
    notDownloaded: 'The download failed',
    reason: 'Reason',
    why: 'Why',
    record: 'Record',
    where: 'Step and position',
    lateBy: (span: string) => `${span} behind the watermark`,
    eventTime: 'Event time',
    watermark: 'Watermark',
    cut: 'Cut short. The download has all of it.',
    pending: (count: number) => `${formatCountOf(count, 'record')} counted, but not listed yet`,
    pendingHelp: 'Like any output, they are committed when the next checkpoint completes.',
    absent: (count: number) => `${formatCountOf(count, 'record')} counted, but not kept here`,
    absentHelp: 'No checkpoint committed them before the job ended.',
    elsewhere:
      'The count also has those from before a savepoint that the job was started from, those in a droppedRecordsDir of its own, and the oldest past 1 GiB, which are deleted.',
    checkpoints: 'See the checkpoints',
    none: { all: 'Nothing has been dropped', late: 'No record came late', skipped: 'No record was skipped' },
    noneHelp:
      'A record is late if the watermark has already closed its window, and skipped if a step with skipFailingRecords() throws on it or it goes to a side output that nothing reads. Either is kept whole, and listed here.',
  },
  zh: {
    title: '丢弃的记录',
    newest: (shown, all) => `共 ${formatCount(all)} 条，显示最新的 ${shown} 条`,
    notListed: (count) => `另有 ${formatCount(count)} 条已计数`,
    reasons: { all: '全部', late: '迟到', skipped: '跳过' },
    download: '全部下载',
    notDownloaded: '下载失败',
    reason: '类型',
    why: '原因',
    record: '记录',
    where: '算子与读取位置',
    lateBy: (span) => `落后水位线 ${span}`,
    eventTime: '事件时间',
    watermark: '水位线',
    cut: '已截断，完整内容请下载查看。',
    pending: (count) => `${formatCount(count)} 条记录已计数，但尚未列出`,
    pendingHelp: '与其他输出一样，它们会在下一个检查点完成时提交。',
    absent: (count) => `${formatCount(count)} 条记录已计数，但未保存在此处`,
    absentHelp: '作业结束前没有检查点提交它们。',
    elsewhere:
      '计数还包括：启动所用保存点之前的记录、写入作业自定义 droppedRecordsDir 的记录，以及超过 1 GiB 后被删除的最早记录。',
    checkpoints: '查看检查点',
    none: { all: '没有记录被丢弃', late: '没有迟到的记录', skipped: '没有被跳过的记录' },
    noneHelp:
      '水位线已关闭其窗口的记录为迟到记录；使带有 skipFailingRecords() 的算子抛出异常的记录，以及发往无人读取的旁路输出的记录，会被跳过。两者都会完整保存并列在此处。',
  },
});
