"""compare_runs.py in Simplified Chinese: each sentence under its English template."""

CHINESE = {
    # ---- compare_runs.py ----
    "Every run of a setting gave one result, so this is one run a side.":
        "每个设置的各次训练结果都相同，所以相当于各自只训练了一次。",
    "Too few runs of {a} and {b} have a partner, so none is paired.":
        "{a} 和 {b} 能配上对的训练太少，因此不做配对。",
    "In {name}, {kind} {seeds} has no partner, and is left out.":
        "{name} 的{kind} {seeds} 配不上对，已略去。",
    "fold": "折",
    "seed": "种子",
    "(empty)": "（空）",
    "permutation test": "置换检验",
    "corrected t test": "校正 t 检验",
    "paired t test": "配对 t 检验",
    "t test for unequal numbers of runs": "训练次数不等时的 t 检验",
    "Welch's t test": "Welch t 检验",
    "across datasets, the luck of which were chosen": "跨数据集比较时，选取数据集的运气",
    "seed and test-set noise": "种子和测试集的噪声",
    "run and test-set noise": "各次训练之间的噪声和测试集的噪声",
    "the noise between folds that each test on 1/{k} of the data":
        "各折之间的噪声（每折用 1/{k} 的数据测试）",
    "seed noise only": "仅限种子的噪声",
    "the noise between runs only": "仅限各次训练之间的噪声",
    "test-set noise only, and no training noise": "仅限测试集的噪声，不含训练的噪声",
    "bootstrap and sign test": "自助法加符号检验",
    "paired t test that allows for outliers": "考虑离群值的配对 t 检验",
    "{name} has no score on {tasks}.": "{name} 在 {tasks} 上没有得分。",
    "--unpaired is for runs. Examples and datasets always pair. Leave it out.":
        "--unpaired 只用于各次训练；样本和数据集总是配对的。请去掉它。",
    "--folds needs several scores of each setting. Leave it out.":
        "--folds 要求每个设置有多个分数。请去掉它。",
    "--difference plans from several runs, of up to {n} settings on one dataset, and not from "
    "folds. Choose those with --only and --where, or leave it out.":
        "--difference 要依据多次训练来规划，限于一个数据集上的至多 {n} 个设置，"
        "且不能是交叉验证的各折。请用 --only 和 --where 选出这样的结果，或去掉它。",
    "{name} has one run, which shows no spread.": "{name} 只有一次训练，看不出波动。",
    "Over {k:,} run(s), {name} has {metric} {score}. The {level} confidence interval of the mean "
    "is [{low}, {high}].":
        "{metric}：{name} 共 {k:,} 次训练，结果为 {score}，均值的 {level} 置信区间为 [{low}, "
        "{high}]。",
    "The {metric} is {x} for {a} and {y} for {b} ({basis}). {b} minus {a} is {gap} ({evidence}).":
        "{metric}：{a} 为 {x}，{b} 为 {y}（{basis}）。{b} 减 {a} 的差为 {gap}（{evidence}）。",
    "{n} run(s) of {a} failed or left no score, and {m} of {b}.":
        "{a} 有 {n} 次训练失败或没有分数，{b} 有 {m} 次。",
    "{a} has no score on {n:,} example(s), and {b} on {m:,}.":
        "{a} 有 {n:,} 个样本缺少得分，{b} 有 {m:,} 个。",
    "one run each": "各一次训练",
    "mean ± SD; {k} and {m} runs": "均值 ± 标准差；分别训练 {k} 次和 {m} 次",
    "mean ± SD; {k} datasets, paired": "均值 ± 标准差；按数据集配对，共 {k} 对",
    "mean ± SD; {k} folds, paired": "均值 ± 标准差；按折配对，共 {k} 对",
    "mean ± SD; {k} seeds, paired": "均值 ± 标准差；按种子配对，共 {k} 对",
    "{basis}, {n:,} examples": "{basis}，{n:,} 个样本",
    "The setting that is ahead lost more runs or examples, so there is no winner.":
        "领先的设置训练失败的次数更多，或缺失的样本更多，因此不判胜负。",
    "That is not enough evidence that either is better.": "证据不足，不能说哪个更好。",
    "{name} {claim} ({way}).": "{name} {claim}（{way}）。",
    "Of these two trained models, {finding}": "就这两个训练好的模型而言，{finding}",
    "All the runs were read as one setting, so nothing is compared.":
        "读入的各次训练都被视为同一个设置，所以没有进行比较。",
    "No setting shares a dataset with the baseline, so nothing is compared.":
        "没有哪个设置与基线有共同的数据集，所以没有做任何比较。",
    "Each setting has one run, so there is no test.": "每个设置只有一次训练，无法检验。",
    "With --json you get {n:,} more note(s).": "另有 {n:,} 条说明，加上 --json 可以看到。",
    "What the tests count: {noises}.": "检验计入的随机性：{noises}。",
    "; ": "；",
    "To say which is better, add --higher-is-better or --lower-is-better.":
        "要判断哪个更好，请加上 --higher-is-better 或 --lower-is-better。",
    "this program needs pandas. Install it with: python -m pip install pandas":
        "本程序需要 pandas，请这样安装：python -m pip install pandas",
    "Progress, or luck?": "是进步，还是运气？",
    # ---- flags.py ----
    "{flag} takes one value. Give it only once.": "{flag} 只接受一个值，请只给一次。",
    "last, best, mean, a step, or a range such as 90-100":
        "last、best、mean、某一步，或 90-100 这样的范围",
    "give {a} or {b}, not both.": "{a} 和 {b} 只能给一个。",
    "paths": "路径 PATH",
    "results in Python": "直接传入的 Python 结果（results）",
    "--exact-labels is for classes that --gold names. Leave it out.":
        "--exact-labels 只用于 --gold 给出的类别。请去掉它。",
    "--positive is for a metric of one class, such as f1. Add --scoring.":
        "--positive 只适用于按某一类计算的指标，如 f1。请加上 --scoring。",
    "with --gold, it is --scoring that names the metric, and not --metric.":
        "给了 --gold 时，指标要用 --scoring 指定，而不是 --metric。",
    "Is the difference between your settings more than luck?": "设置之间是真有差距，还是只是运气？",
    "CSV or JSON files, folders, or patterns": "CSV 或 JSON 文件、文件夹，或路径模式",
    "a setting's name, and then its paths": "设置的名字，后接它的各个路径",
    "the column of scores, or a pattern": "分数所在的列，或匹配列名的模式",
    "the setting; repeat it to join columns": "表示设置的列；重复使用可合并多列",
    "a verdict for each dataset, and one across them": "每个数据集各下结论，再下总的结论",
    "the column by which runs are paired": "按这一列给各次训练配对",
    "a row is one run's score at this step": "每行是某次训练在这一步的分数",
    "a row is one run's score on this example": "每行是某次训练在这个样本上的分数",
    "examples that share a value here belong together": "这一列取值相同的样本算作一组",
    "the true labels, against which predictions are marked": "真实标签，用来给预测打分",
    "it is no part of the experiment's design": "这一列与实验设计无关",
    "the settings or their columns, baseline first": "要比较的设置或其所在的列，基线在前",
    "keep only these rows; != drops them": "只保留这些行；!= 表示去掉这些行",
    "which steps of each run count": "每次训练取哪一步或哪几步",
    "the class that the metric looks for": "指标所针对的正类",
    "the labels are right as they are written": "标签按原样比对",
    "these values are meant, and count as they stand": "这些值没有写错，照原样计入",
    "the runs come from K-fold cross-validation": "各次训练来自 K 折交叉验证",
    "the number of runs behind each mean ± SD": "每个均值 ± 标准差来自几次训练",
    "the rows are runs, and do not pair": "每行是一次训练，且不配对",
    "a higher score is better": "分数越高越好",
    "a lower score is better": "分数越低越好",
    "plan runs for this difference, in the scores' units": "按这个差距规划训练次数，单位同得分",
    "print the figures as JSON": "以 JSON 输出各项数字",
    "print a table for a paper": "输出论文用的表格",
    # ---- keywords.py ----
    "there is no keyword {name}. Use: {all}.": "没有 {name} 这个参数。可选：{all}。",
    # ---- questions.py ----
    "the scores, or a pattern such as {x}": "得分所在的列，或 {x} 这样的模式",
    "nested keys, such as {x}": "嵌套的键，如 {x}",
    "what all of them measure; for marks, correct": "这些列衡量的指标；若是对错，写 correct",
    "the true labels, if the rest are predictions": "真实标签所在的列，其余为预测",
    "these files are one setting": "这些文件同属一个设置",
    "the run; equal names pair. row is a row's place":
        "标明各次训练的列，同名则配对；row 指行的次序",
    "the rows are separate runs, or folds": "每行是一次独立的训练，或一折",
    "each fold tests on 1/K of the data": "每一折用 1/K 的数据测试",
    "the epoch or step; for curves, add --at last": "轮次或步数；若是曲线，再加 --at last",
    "or best, mean, a step, or a range such as 90-100":
        "也可用 best、mean、某一步，或 90-100 等范围",
    "each run's last step, or the step N": "每次训练的最后一步，或第 N 步",
    "the test example, or row; repeat it to join columns":
        "表示测试样本的列，也可填 row；重复使用可合并多列",
    "the dataset, or another condition that all share": "表示数据集或其他共同条件的列",
    "roc_auc for probabilities; rmse or mae for numbers": "概率用 roc_auc；数值用 rmse 或 mae",
    "Taken as written, in spite of this doubt: {sentence}":
        "虽有以下疑问，仍照原样计入：{sentence}",
    # ---- reading/checks.py ----
    "that is over {settings} settings or tasks, or {runs:,} runs. Check the columns, or choose "
    "some with --only or --where.":
        "设置或任务超过 {settings} 个，或训练超过 {runs:,} 次。请检查各列，或用 --only、--where "
        "选出一部分。",
    "Runs that differ in {names} have the same seed.": "有几次训练的 {names} 不同，种子却相同。",
    "Say what tells the rows of a setting apart: {n:,} look alike ({place}).":
        "请说明同一设置的各行靠什么区分：有 {n:,} 行看不出区别（{place}）。",
    "--at needs a curve for each run. Name its steps.":
        "--at 要求每次训练有一条曲线，请指明表示步数的列。",
    "A run has scores at several steps. Say which count.":
        "同一次训练在好几步都有得分，请说明以哪些步为准。",
    "If each row is a whole run, give --seed-column row and --unpaired.":
        "如果每行都是一次完整的训练，请加上 --seed-column row 和 --unpaired。",
    "The step {cell} is not a number.": "步数 {cell} 不是数字。",
    "steps are numbers, so they cannot be joined. Give --step-column once.":
        "步数是数字，不能合并。--step-column 只能给一次。",
    "Say whether the rows with {names} in {column!r} count as they stand.":
        "请说明 {column!r} 列中取值为 {names} 的行是否照原样计入。",
    "Say whether the rows that begin with {names} count ({place}). If not, delete them.":
        "请说明以 {names} 开头的行（{place}）是否计入。若不计入，请删去。",
    "The runs of a setting also differ in {names}.": "同一设置的各次训练在 {names} 上也有不同。",
    "Say what names the settings.": "请说明各个设置由什么来区分。",
    "Each path is one run. Say with a pattern which runs belong together.":
        "每个路径只有一次训练，请用模式说明哪些同属一个设置。",
    "--scoring needs the true labels.": "--scoring 需要真实标签。",
    "Say whether {name!r} holds the true labels.": "请说明 {name!r} 是不是真实标签。",
    "Say how to score {cell}, which is no whole number.": "{cell} 不是整数，请说明如何打分。",
    "Say whether each list in {name!r} is one label.":
        "请说明 {name!r} 里的每个列表是否算作一个标签。",
    "Say whether these are scores or predictions.": "请说明这些是得分还是预测。",
    "Rows of one example differ in {name!r}.": "同一个样本的各行在 {name!r} 上不一致。",
    # ---- reading/files.py ----
    "{path} holds no scores. Check it, and --metric.": "{path} 里没有分数，请检查它和 --metric。",
    "{path} is not a table. Save the scores as CSV, with a header such as model,seed,accuracy.":
        "{path} 不是表格。请把得分存为 CSV，表头如 model,seed,accuracy。",
    "this may be data, or the columns' numbers. Name the columns.":
        "这一行可能是数据，也可能是列号。请写上列名。",
    "the header has several rows. Give each column one name, or pass the DataFrame itself to "
    "`verdict`.":
        "表头不止一行。请给每列起一个名字，或把 DataFrame 直接交给 `verdict`。",
    "two columns have one name: {names}. Rename one.": "有两列同名：{names}。请改掉一个。",
    # ---- reading/folds.py ----
    "There are {n} folds. Say into how many parts the data was split.":
        "折数为 {n}。请说明数据被分成了几份。",
    "Each seed has one fold. Say into how many parts the data was split.":
        "每个种子只有一折。请说明数据被分成了几份。",
    "Say whether these runs are folds.": "请说明这些训练是不是交叉验证的各折。",
    # ---- reading/numbers.py ----
    "The cell {cell} ({place}) {why}": "单元格 {cell}（{place}）{why}",
    "may mark thousands. Write a decimal point, and no thousands mark.":
        "里的符号可能是千位分隔符。请只用小数点，不用千位分隔符。",
    "is not a number. Keep one plain number in each cell.": "不是数字。每个单元格只写一个数。",
    "has no % sign, and others have. Write all scores alike.":
        "没有 % 号，别的分数却有。请统一写法。",
    "is too large: the limit is {limit:g}. Rescale the scores.":
        "太大，上限是 {limit:g}。请缩放分数。",
    # ---- reading/paths.py ----
    "name a file or a folder of results. See --help.":
        "请给出存放结果的文件或文件夹。用法见 --help。",
    "{path} is given twice. Name each file once.": "{path} 给了两次，每个文件只给一次。",
    "{path} holds no CSV or JSON file, and we read no logs or arrays. Save one CSV file with the "
    "columns model,seed,accuracy, or give the arrays to `verdict` in Python.":
        "{path} 里没有 CSV 或 JSON 文件，而本程序不读日志和数组。请存一个含 model,seed,accuracy "
        "三列的 CSV 文件，或在 Python 里把数组交给 `verdict`。",
    "{path} holds too many files: the limits are {files:,} files and {folders:,} folders, {depth} "
    "deep. Name a folder inside it.":
        "{path} 里的文件太多：上限是 {files:,} 个文件、{folders:,} 个文件夹、{depth} 层。"
        "请改用其中的子文件夹。",
    # ---- reading/patterns.py ----
    "a hole": "花括号里的名字",
    # ---- reading/published.py ----
    "{name!r} needs a standard deviation for each mean.": "{name!r} 须为每个均值给出标准差。",
    "Say how many runs are behind each mean and its spread.":
        "请说明每个均值及其波动来自几次训练。",
    # ---- reading/python_objects.py ----
    "give a mapping of each setting to its scores, records, a DataFrame, or paths.":
        "请传入字典（键为设置，值为其分数）、记录列表、DataFrame 或路径。",
    "these lists are columns, but their lengths differ. Fill in with None.":
        "这些列表是表格的各列，长度却不同。请用 None 补齐。",
    "some Series have one index in two orders. Line them up with sort_index().":
        "几个 Series 的索引相同而顺序不同，请先用 sort_index() 对齐。",
    "with a mapping, give --gold and --cluster an item for each example.":
        "传入字典时，--gold 和 --cluster 须为每个样本各给一项。",
    "a setting is called {key}. Give it a name in text.":
        "有一个设置的名字是 {key}。请用字符串给它命名。",
    "the key {key!r} is not a seed. Say with a pattern what the keys mean.":
        "键 {key!r} 不是种子。请用模式说明各层键的含义。",
    "{name} has a tuple or a pair. Give {{seed: score}}.":
        "{name} 里有元组或成对的数。请写成 {{种子: 分数}}。",
    "each run of {name} needs an item for each example.":
        "{name} 的每次训练都须为每个样本各给一项。",
    # ---- reading/read_input.py ----
    "with a table, --gold and --cluster name a column.":
        "传入表格时，--gold 和 --cluster 须是列名。",
    # ---- reading/roles.py ----
    "--gold names a column, and not a file. Put the true labels and each model's predictions side "
    "by side, in one CSV file.":
        "--gold 指的是一列，不是文件。请把真实标签和各模型的预测并排放进同一个 CSV 文件。",
    "two flags name the same column. Give each its own.": "两个选项指向了同一列，请各指一列。",
    "The paths differ at several levels. Say with a pattern what they mean.":
        "这些路径在好几层上都不同，请用模式说明各层的含义。",
    "There are several numbers in {name!r}. Say with a pattern what each one is, or give that "
    "column to --seed-column if each combination was trained separately.":
        "{name!r} 里有多个编号。请用模式说明各自的含义；"
        "如果每种组合都是单独训练的，就把这一列交给 --seed-column。",
    "Say which of {names} is meant.": "请说明该用 {names} 中的哪一列。",
    # ---- reading/rows.py ----
    "--where needs COLUMN=VALUE, not {text!r}.": "--where 须写成 COLUMN=VALUE，不能是 {text!r}。",
    "{column!r} is never {value!r}. With --where, use one of: {values}.":
        "{column!r} 列中没有 {value!r}。--where 可用的值有：{values}。",
    "no row meets all of --where. Check the conditions.":
        "没有哪一行满足 --where 的全部条件，请检查。",
    "a summary, and not a run": "是汇总，不是一次训练",
    "Passed over, for lack of the score: {names}.": "因为没有得分，已跳过：{names}。",
    "{n:,} score(s) that two files both give count once.":
        "有 {n:,} 个得分在不同文件里重复出现，只计一次。",
    "the steps before a restart": "重新开始之前的各步",
    # ---- reading/scores.py ----
    "Say which column holds the scores.": "请说明得分在哪一列。",
    "There is no single column {name!r}. Say which holds the scores.":
        "列 {name!r} 不存在或不唯一，请说明得分在哪一列。",
    "Say whether {name!r} is a setting too.": "请说明 {name!r} 是否也是一个设置。",
    "The pattern {pattern!r} fits no score.": "模式 {pattern!r} 没有匹配到任何得分。",
    # ---- reading/show_reading.py ----
    "setting": "设置",
    "dataset": "数据集",
    "run": "训练编号",
    "step": "步数",
    "example": "样本",
    "gold": "真实标签",
    "cluster": "分组",
    "state": "状态",
    "SD": "标准差",
    "standard error": "标准误",
    "runs": "训练编号",
    "ignored": "忽略",
    "score": "分数",
    "Read {files}: {parts}.": "已读取 {files}：{parts}。",
    "{text} Not used: {names}.": "{text}未使用：{names}。",
    "Or use pandas to make one row for each score: setting, seed, score.":
        "也可以用 pandas 整理成每个分数一行：setting、seed、score。",
    "column": "列",
    "read as": "读作",
    "values": "取值",
    "and {names}": "还有 {names}",
    "and {n:,} more": "另有 {n:,} 列",
    "A pattern is {form}, with holes for the stars: {holes}":
        "模式可写成 {form}，再把星号换成占位符：{holes}",
    # ---- reporting/paper.py ----
    "only the runs that have a partner": "只含配上对的训练",
    "{first}. No difference was tested.": "{first}。未做检验。",
    "Holm's adjustment for {n} comparisons": "对 {n} 项比较做 Holm 校正",
    "{first}. Bold: {claim} than the baseline, {a}, at p < {alpha} ({how}); for the baseline, "
    "than all the others. Plain type is no evidence that two settings are the same.":
        "{first}。粗体：比基线 {a} {claim}，p < {alpha}（{how}）；基线加粗，"
        "表示它与其余各设置相比都是如此。未加粗不代表两个设置一样好。",
    "better": "更好",
    "scores higher": "得分更高",
    "mean ± SD over {n} folds": "{n} 折的均值 ± 标准差",
    "mean ± SD over {n} runs": "{n} 次训练的均值 ± 标准差",
    # ---- reporting/report_parts.py ----
    "setting | runs | mean ± SD": "设置 | 次数 | 均值 ± 标准差",
    "Tables show the first {n} rows. The JSON has them all.":
        "表格只列前 {n} 行，完整结果见 JSON。",
    "{metric}, %": "{metric}（%）",
    "{metric}, gap to {a}": "{metric}，与 {a} 之差",
    "{level} interval": "{level} 置信区间",
    "Across the datasets, each is one pair of a paired t test. Each gap is to {a}.":
        "跨数据集比较时，每个数据集是配对 t 检验里的一对。差距均相对于 {a}。",
    "Each gap is to {a}. Holm p is p raised to allow for the number of rows. The intervals are "
    "not adjusted.":
        "各差距都相对于 {a}。Holm p 是按行数调高后的 p 值；区间未作校正。",
    " | gap | interval | p | Holm p | better": " | 差距 | 置信区间 | p | Holm p | 较优者",
    " | gap | interval | p | Holm p | higher": " | 差距 | 置信区间 | p | Holm p | 较高者",
    "baseline": "基线",
    "this one": "本行",
    "The rest name no winner. Of those, {n} had too few different runs for a test.":
        "其余各项未分出胜负，其中 {n} 项看不出波动，无法检验。",
    "The rest name no winner.": "其余的分不出胜负。",
    "scores significantly higher": "得分显著更高",
    "With one run each, no single gap can be tested.": "双方都只有一次训练，单项差距无法检验。",
    "scores better": "得分更好",
    "{b} {claim} on {wins} of {n}, and {a} on {losses} ({way}). {rest}":
        "{n} 项中，{b} 在 {wins} 项上{claim}，{a} 在 {losses} 项上{claim}（{way}）。{rest}",
    "The other setting": "另一方",
    "Differences from {low} to {high} remain plausible.":
        "从 {low} 到 {high}，这样的差距都还不能排除。",
    "As a cross-check, the permutation test gives {p}.": "作为对照，置换检验给出 {p}。",
    "On so few scores it cannot go below {p}.": "分数只有这么几个，它的 p 值不可能低于 {p}。",
    "--difference is far below the noise. Give it in the scores' units.":
        "--difference 远小于噪声。请按分数的单位填写。",
    "about {n:,} runs per setting": "每个设置约 {n:,} 次训练",
    "a larger test set": "更大的测试集",
    "An 80% chance to find a true gap of {gap} takes {need}.":
        "若真实差距为 {gap}，要有 80% 的把握发现它，需要{need}。",
    # ---- reporting/style.py ----
    "taking higher as better": "分数越高越好",
    "taking lower as better": "分数越低越好",
    "with no direction given": "未指定好坏方向",
    "is better": "更好",
    "{name} at {step} {at}": "{name} 取 {step} {at}",
    "The settings count at different steps: {each}.": "各设置的得分取自不同的步数：{each}。",
    "no test, because a single run shows no spread": "一方只有一次训练，看不出波动，无法检验",
    "no spread, so no test": "没有波动，无法检验",
    "no spread, so no interval": "没有波动，给不出区间",
    "{level} confidence interval {x}": "{level} 置信区间 {x}",
    "{test}, {p}": "{test}，{p}",
    "after Holm over {n} comparisons, {p}": "对 {n} 项比较做 Holm 校正后 {p}",
    # ---- reporting/table_rows.py ----
    "{a} (against {b})": "{a}（对比 {b}）",
    # ---- scoring/groups.py ----
    "cannot score the runs: {cause}.": "无法打分：{cause}。",
    "cannot score {name} without one of its examples or clusters. The test set needs at least two "
    "of those, and for roc_auc two of each class.":
        "去掉某个样本或分组之后，就无法给 {name} 打分。测试集至少要有两个样本或分组；用 roc_auc "
        "时，每类至少两个。",
    "each fold has one example, and one example has no such metric. To score all the predictions "
    "together, ignore the column of folds.":
        "每折只有一个样本，而单个样本算不出这个指标。要把全部预测合在一起计分，"
        "请忽略表示折的那一列。",
    "a run that failed": "失败的训练",
    "{n:,} example(s) without a score in some run": "{n:,} 个样本在某次训练中缺少得分",
    "the runs share too few examples. An example must have the same name in every run: check "
    "--example-column.":
        "各次训练共有的样本太少。同一个样本在每次训练里必须同名，请检查 --example-column。",
    "one example has different labels. The runs may list the examples in different orders. Try "
    "--example-column, or --per.":
        "同一个样本有不同的标签。各次训练的样本顺序可能不同。请试试 --example-column 或 --per。",
    # ---- scoring/labels.py ----
    "are the gold labels {a!r} and {b!r} one class? If so, write them alike.":
        "真实标签 {a!r} 和 {b!r} 是同一类吗？如果是，请统一写法。",
    "The classes, with their examples in all folds: {counts}.":
        "各类在所有折中的样本数：{counts}。",
    "The classes, with their examples: {counts}.": "各类及其样本数：{counts}。",
    "which of the labels {labels} is the positive one?": "标签 {labels} 中，哪个是正类？",
    "Answers that are no class, and so are wrong: {counts}.":
        "不属于任何类别、因而判为答错的答案数：{counts}。",
    "{name} predicts {said}, and the gold labels are {gold}. Write both alike.":
        "{name} 的预测是 {said}，真实标签却是 {gold}。请统一写法。",
    # ---- scoring/score_runs.py ----
    "--runs is for a table with one mean ± SD for each setting. If a column holds the SD, call it "
    "sd.":
        "--runs 只适用于这样的表：每个设置对应一个“均值 ± 标准差”。"
        "如果有一列是标准差，请把它命名为 sd。",
    "each fold gives one score, so --cluster does nothing. Leave it out.":
        "每一折只给出一个分数，--cluster 不起作用。请去掉它。",
    "accuracy": "准确率",
    "{name} has a direction of its own. Leave yours out.":
        "{name} 的好坏方向是固定的，请不要另行指定。",
    "each mean needs a standard deviation, and some have none ({place}). Add it, or drop those "
    "rows with --where.":
        "每个均值都要有标准差，但有些没有（{place}）。请补上，或用 --where 去掉这些行。",
    "no example has a gold label. Check --gold.": "所有样本都没有真实标签，请检查 --gold。",
    "examples without a gold label": "没有真实标签的样本",
    "No setting has a score on {task}.": "所有设置在 {task} 上都没有得分。",
    "no run of {name} has both a score and a finished state.":
        "{name} 没有状态为已完成且有得分的训练。",
    "{name} has no score at all ({place}). Give its scores the same name as the others, or leave "
    "it out with --only. A line that is only a remark must begin with #.":
        "{name} 一个分数也没有（{place}）。请让它的分数与其他设置同名，或用 --only 把它排除。"
        "只是备注的行须以 # 开头。",
    "is {x:g} a fraction, and {y:g} a percentage? Use one unit.":
        "{x:g} 像小数，{y:g} 却像百分数。请统一单位。",
    "every AUC is far below 0.5. Are these the scores of another class?":
        "所有 AUC 都远低于 0.5。这些分数是不是另一类的？",
    "are {names} one model's scores for its two classes?":
        "{names} 是同一个模型对两个类别的打分吗？",
    # ---- scoring/steps.py ----
    "this --at needs one score for each step. Give --at last, or one step.":
        "这样的 --at 要求每一步只有一个分数。请改用 --at last，或指定某一步。",
    "is the best step the highest or the lowest?": "最好的一步，是分数最高的还是最低的？",
    "{n:,} run(s) lack the steps of --at, or end before them. In one of those, the nearest steps "
    "are {steps} ({place}). Choose other steps, or a wider range.":
        "有 {n:,} 次训练缺少 --at 指定的步，或在此之前就结束了。以其中一次为例，最接近的步数是 "
        "{steps}（{place}）。请换个步数，或放宽范围。",
    "Runs that end before half of the longest one's steps, and still count: {n:,} ({place}). To "
    "compare all runs at one step, give --at N.":
        "有 {n:,} 次训练的步数不到最长那次的一半，但仍被计入（{place}）。要在同一步上比较，请用 "
        "--at N。",
    "Each run counts at its best {name} ({at}). It was picked on this same score, which "
    "overstates the score.":
        "每次训练取最好的 {name}（{at}）。挑选用的是同一个分数，所以结果会虚高。",
    "Each run counts at one {name} ({at}).": "每次训练只取一个 {name}（{at}）。",
    "Each run counts with its mean over {name} {at}.": "每次训练取 {name} {at} 的均值。",
    # ---- tidy.py ----
    "{file}, line {lines}": "{file} 第 {lines} 行",
    "Left out {place}: {why}.": "已略去部分数据（{place}）：{why}。",
}
