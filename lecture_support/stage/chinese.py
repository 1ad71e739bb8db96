"""The Simplified Chinese of every sentence, under its English template.

tests/stage/test_chinese.py names any entry that is missing, unused, or has other fields. The terms
follow the glossary in docs/methods.md.
"""

CHINESE = {
    # ---- seeds_and_significance.py ----
    "Seeds and significance": "随机种子与显著性",
    "You changed one setting, and accuracy went from 85.1% to 85.9%. Is that progress, or luck? "
    "To learn how to tell, we run an experiment of our own.": (
        "你改了一个设置，准确率从 85.1% 升到了 85.9%。这是进步，还是运气？为了学会分辨，"
        "我们自己来做一个实验。"
    ),
    "Demo 1. One model, {k} seed(s)": "演示 1：一个模型，{k} 个种子",
    "Keep setting A and the data fixed, and change only the seed. How far does accuracy move?": (
        "设置 A 和数据都不变，只换随机种子。准确率会变动多少？"
    ),
    "Mean {mean}, standard deviation (SD) {sd}, lowest {worst:.2%}, highest {best:.2%}. The "
    "{level} confidence interval of the mean is mean ± t × SD/sqrt(seeds), where {t:.3f} is "
    "Student's t at that level, for {df} degree(s) of freedom:": (
        "均值 {mean}，标准差（SD）{sd}，最低 {worst:.2%}，最高 {best:.2%}。"
        "均值的 {level} 置信区间是 均值 ± t × SD/sqrt(种子数)，"
        "其中 {t:.3f} 是自由度为 {df} 的 t 分布在这个置信水平下的临界值："
    ),
    "The test set is a sample too. On {n:,} examples, one accuracy has a standard error of "
    "sqrt({mean:.4f}×{rest:.4f}/{n}) = {error}.": (
        "测试集也只是一次抽样。样本量为 {n:,} 时，"
        "一个准确率的标准误是 sqrt({mean:.4f}×{rest:.4f}/{n}) = {error}。"
    ),
    "Report mean ± SD with the number of seeds: never one run, and never the best.": (
        "报告“均值 ± 标准差”并写明种子数，不要只报一次，更不要只报最好的一次。"
    ),
    "Demo 2. Which setting is better? ({change})": "演示 2：哪个设置更好？（{change}）",
    "Each of you takes one seed, and trains A once and B once. Will you all agree?": (
        "每人领一个种子，把 A 和 B 各训练一次。大家的结论会一致吗？"
    ),
    "Of {k} single-seed experiment(s), {a} would pick A, {b} B and {ties} neither. On average, "
    "B - A is {gap}.": (
        "{k} 个单种子实验里，{a} 个会选 A，{b} 个会选 B，{ties} 个打平。B - A 平均为 {gap}。"
    ),
    "Single seeds disagree: the answer would depend on which one you happened to run.": (
        "不同的种子给出相反的答案：结论取决于你碰巧用了哪一个。"
    ),
    "Take the null hypothesis, that the setting does nothing. Then a seed's two runs could as "
    "well swap labels. How often would swaps give a gap as large as ours?": (
        "先作零假设：设置毫无影响。那么同一个种子的两次训练就可以互换标签。各种换法里，"
        "有多少会得到不小于实测值的差距？"
    ),
    "That share, of {ways:,} ways to swap, is the permutation test's two-sided p-value: {p}. "
    "Shuffling all the runs instead, unpaired, gives roughly {unpaired}. Trust the paired test, "
    "since runs with one seed share their {shared}.": (
        "它们在 {ways:,} 种换法中所占的比例，就是置换检验的双侧 p 值：{p}。如果不配对，"
        "把所有训练混在一起洗牌，则大约是 {unpaired}。以配对的为准，因为种子相同的两次训练，"
        "{shared}也相同。"
    ),
    "On this test set {winner} is better, by {gap}. The luck of the seeds rarely gives such a "
    "gap: it is significant, as p is below {alpha}.": (
        "在这个测试集上 {winner} 更好，高出 {gap}。单凭种子的运气，很少出现这样的差距："
        "p 值小于 {alpha}，差距是显著的。"
    ),
    "Not enough evidence that either is better, as p is not below {alpha}. That does not show "
    "that they are the same.": (
        "p 值不小于 {alpha}，证据不足，不能说哪个更好。这并不说明两者一样。"
    ),
    "p is not the chance that the settings are equal, nor a measure of the gap's size. And of "
    "many useless changes, up to {rate:g}% will pass this test.": (
        "p 值不是“两个设置没有差别”的概率，也不能衡量差距的大小。另外，在大量无效的改动里，"
        "会有至多 {rate:g}% 通过这个检验。"
    ),
    "Demo 3. Two trained models: the paired bootstrap": "演示 3：用配对自助法比较两个训练好的模型",
    "Take one trained A and one trained B. Would another test set change their order?": (
        "各取一个训练好的 A 和 B。换一个测试集，胜负会变吗？"
    ),
    "The bootstrap redraws our test set {draws:,} times, with replacement. The middle {level} "
    "of the gaps is {interval}, and their SD is {paired}. Unpaired, with a test set for each "
    "model, it would be {apart}.": (
        "自助法从现有测试集里有放回地重抽样 {draws:,} 次。所得差距中间的 {level} 落在 {interval}，"
        "标准差是 {paired}。如果不配对，两个模型各用各的测试集，标准差会是 {apart}。"
    ),
    "Could these same two settings give a significant win for A, and another for B?": (
        "同样这两个设置，会不会一次显著地判 A 胜，另一次又显著地判 B 胜？"
    ),
    "They do: the winner depends on the seed. The bootstrap compares two trained models, not "
    "two settings, because it cannot see the luck of training.": (
        "会：谁胜取决于种子。自助法比较的是两个训练好的模型，而不是两个设置，"
        "因为它看不到训练的运气。"
    ),
    "Not on these seeds. Even so, the bootstrap compares two trained models, not two settings, "
    "because it cannot see the luck of training.": (
        "列出的这些种子上没有出现。即便如此，自助法比较的也只是两个训练好的模型，而不是两个设置，"
        "因为它看不到训练的运气。"
    ),
    "Demo 4. Reproducibility": "演示 4：可复现性",
    "Train A again with seed {seed}. Will the weights be close, or identical? And if only the "
    "order of the data changes?": (
        "用种子 {seed} 把 A 再训练一遍，权重是接近，还是完全相同？如果只换数据顺序呢？"
    ),
    "The same seed gave the same weights, bit for bit: their fingerprint, a SHA-256 hash, would "
    "change if any one bit did.": (
        "同一个种子得到了逐位相同的权重：指纹是权重的 SHA-256 哈希值，只要有一位不同，它就会变。"
    ),
    "The data order alone moved accuracy by {gap}. Repeatable does not mean free of luck.": (
        "只换数据顺序，准确率的变化是 {gap}。能复现，不等于没有运气的成分。"
    ),
    "The same seed gave different weights, so something is not under its control. Look in "
    "classifiers.py for unseeded randomness, and run with --fresh.": (
        "同一个种子得到了不同的权重，说明有东西不受种子控制。"
        "请检查 classifiers.py 里没有设种子的随机性，再加上 --fresh 运行。"
    ),
    "Other CPUs, other library versions and GPUs may give other bits. See PyTorch's "
    "Reproducibility notes: https://pytorch.org/docs/stable/notes/randomness.html": (
        "换了 CPU、库版本或改用 GPU，就不保证逐位相同。参见 PyTorch 的 Reproducibility 说明："
        "https://pytorch.org/docs/stable/notes/randomness.html"
    ),
    "What to put in the report": "报告里该怎么写",
    "You have seen all the runs. What may you claim? And what of 85.1% against 85.9%?": (
        "所有训练结果都看过了。你能下什么结论？85.1% 和 85.9% 又该怎么看？"
    ),
    "On this task, {winner} is better.": "在这个任务上，{winner} 更好。",
    "That is not enough evidence that either is better.": "证据不足，不能说哪个更好。",
    "Over {k} seeds ({seeds}) on {n:,} test examples, A scored {a} and B ({change}) scored {b} "
    "(mean ± SD). B - A is {gap} ({evidence}). {finding}": (
        "在 {k} 个种子（{seeds}）、{n:,} 条测试样本上，A 的准确率为 {a}，"
        "B（{change}）为 {b}（均值 ± 标准差）。B - A 为 {gap}（{evidence}）。{finding}"
    ),
    "Demo 2's permutation test gives {p}. It is another test: it leaves out the test set's "
    "noise, and assumes no bell curve.": (
        "演示 2 的置换检验给出 {p}。那是另一种检验：它不计测试集的噪声，也不假定正态分布。"
    ),
    "And 85.1% against 85.9%? Here, runs of A that differ only in seed are at least that far "
    "apart in {far:,} of {pairs:,} pair(s). Two numbers alone cannot tell progress from luck: "
    "measure the noise first.": (
        "那么 85.1% 和 85.9% 呢？把 A 的各次训练（只有种子不同）两两比较，"
        "{pairs:,} 对里有 {far:,} 对至少相差这么多。光凭两个数字，分不清进步和运气："
        "先量出噪声有多大。"
    ),
    # ---- more_demos.py ----
    "Seeds and significance: how people fool themselves": "随机种子与显著性：人是怎样骗过自己的",
    "Luck gets into an accuracy in two ways. Which? And which of them does the bootstrap miss?": (
        "运气通过两条途径影响准确率。是哪两条？自助法漏掉了哪一条？"
    ),
    "Demo 5. A against itself": "演示 5：A 和自己比",
    "These runs differ only in seed, so neither side of a comparison has the better setting. "
    "How often does a test name a winner anyway?": (
        "这些训练只有种子不同，所以无论怎么比，哪一方的设置都不比另一方好。"
        "检验会有多少次仍然判出胜负？"
    ),
    "bootstrap, 1 run against 1": "自助法，1 次训练对 1 次",
    "t test, {half} runs against {half}": "t 检验，{half} 次训练对 {half} 次",
    "what a sound test promises": "可靠的检验应有的比例",
    "Comparisons that name a winner, %": "判出胜负的比较所占比例，%",
    "These comparisons share runs, so they are not independent trials: the rates are rough.": (
        "这些比较共用同一批训练，不是相互独立的试验，所以这些比例只是粗略估计。"
    ),
    "In {share} of pairs the bootstrap names a winner between a setting and itself. It judges "
    "two trained models, and those can truly differ. To judge a setting, test across seeds.": (
        "明明是同一个设置，自助法却在 {share} 的两两比较中判出了胜负。它评判的是两个训练好的模型，"
        "而模型之间确实可以有高下。要评判设置，就得跨种子检验。"
    ),
    "Here the bootstrap names a winner in {share} of pairs: this test set can hardly tell the "
    "runs apart. It still judges trained models, not settings.": (
        "这里自助法在 {share} 的两两比较中判出胜负：这个测试集很难区分这些模型。"
        "但它评判的仍然是训练好的模型，而不是设置。"
    ),
    "Demo 6. Where does the noise come from?": "演示 6：噪声从哪里来？",
    "Which moves accuracy most: the initial weights, the data order, the dropout masks, the "
    "training sample or the test set?": (
        "初始权重、数据顺序、dropout 掩码、训练集抽样、测试集，哪一个对准确率影响最大？"
    ),
    "We train setting {name} {k} times with one thing varied and all else fixed. {sample}": (
        "每组用设置 {name} 训练 {k} 次，只改变一个因素，其余固定。{sample}"
    ),
    "An SD from {k} runs is rough: even on a bell curve, the true one may be {least:.2f} to "
    "{most:.2f} times what we measured. Nor need the parts add up, as they can interact. Summed "
    "as squares, the seed's {parts} parts come to {summed}; varied together they gave "
    "{together}.": (
        "用 {k} 次训练估计的标准差很粗略：即使服从正态分布，"
        "真值也可能是测得值的 {least:.2f} 到 {most:.2f} 倍。各因素之间可能有交互作用，"
        "所以方差未必可加：种子控制的 {parts} 个因素，标准差按平方和开方合成为 {summed}，"
        "一起变化时实测是 {together}。"
    ),
    "The largest single source here is the {top}, but the order is uncertain: its interval "
    "overlaps others ({rivals}).": (
        "这里最大的单项来源是“{top}”，但排名并不可靠：它的区间与其他来源（{rivals}）的区间有重叠。"
    ),
    "The largest single source here is the {top}, clear of all the others.": (
        "这里最大的单项来源是“{top}”，明显高于其他各项。"
    ),
    "Demo 7. How many seeds do I need?": "演示 7：需要多少个种子？",
    "Suppose that B were truly one point better. How many seeds would it take to show it?": (
        "假如 B 真的高出一个百分点，要多少个种子才能看出来？"
    ),
    "B - A ({change}) has an SD of {sd} over our {k} seeds. If that rough figure is right, this "
    "is the power: the chance of p < {alpha}, given a true difference.": (
        "在这 {k} 个种子上，B - A（{change}）的标准差是 {sd}。假如这个粗略的估计是对的，"
        "下面就是检验功效：真有差距时，得到 p < {alpha} 的概率。"
    ),
    "The verdict's {level} interval is now ± {now}. Twice the seeds would make it about ± "
    "{seeds:.2f}, and twice the test data ± {data:.2f}. {advice}": (
        "目前结论的 {level} 置信区间是差距 ± {now}。种子加倍，约为 ± {seeds:.2f}；测试数据加倍，"
        "约为 ± {data:.2f}。{advice}"
    ),
    "Choose the smallest difference that you care about, and plan for that. Never plan for the "
    "one you observed: it holds the very luck that you want to rule out.": (
        "先定下你在乎的最小差距，再按它来规划。不要按观测到的差距规划："
        "其中恰恰包含了你想排除的运气成分。"
    ),
    "Demo 8. How to find an effect that isn't there": "演示 8：怎样“发现”一个不存在的效果",
    "Who has reported their best seed, run just a few more, or tried twenty ideas and kept one? "
    "What harm can it do?": (
        "谁曾经只报最好的种子，或者“再多跑几个种子”，或者试了二十个想法只留下一个？"
        "这样做有什么害处？"
    ),
    "Simulated, not trained: {trials:,} experiments of each kind, in which no setting is truly "
    "better. Accuracies come from one bell curve with an SD of {sd} ({origin}).": (
        "以下是模拟，不是真的训练：每种做法模拟 {trials:,} 次实验，各设置其实毫无差别。"
        "准确率都取自同一个正态分布，标准差为 {sd}（{origin}）。"
    ),
    "report the best of {k} seeds": "只报 {k} 个种子里最好的",
    "remedy: report all seeds": "对策：报告所有种子",
    "Apparent gain over the baseline's mean, points": "相对于基线均值的虚假提升，百分点",
    "add seeds ({first} to {last}) until p < {alpha}": (
        "不断加种子（{first} 到 {last}），直到 p < {alpha}"
    ),
    "remedy: fix {last} beforehand": "对策：事先定好 {last} 个",
    "try {m} variants on one baseline": "拿 {m} 个变体和同一个基线比",
    "remedy: Holm's adjustment": "对策：Holm 校正",
    "Experiments that end with a false finding, %": "出现假阳性的实验所占比例，%",
    "The tests are paired t tests. Each simulated rate has a standard error of at most {error}.": (
        "这里用的都是配对 t 检验。模拟得到的每个比例，标准误不超过 {error}。"
    ),
    "From nothing, the best seed gains {gain}, and false findings reach {worst}. With the "
    "remedies they are at most {cured}. Decide on the seeds and the comparisons before you "
    "look, and report them all.": (
        "明明毫无差别，最好的种子却“提升”了 {gain}，出现假阳性的实验比例高达 {worst}；"
        "用上对策后不超过 {cured}。看结果之前就定好种子数和要做的比较，然后全部报告。"
    ),
    "Demo 9. When do you stop? ({change})": "演示 9：什么时候停止训练？（{change}）",
    "Test every run after every epoch. When do the seeds differ most? And would A and B come in "
    "the same order, had we stopped sooner?": (
        "每训练一轮（epoch）就测试一次。种子之间的差别在什么时候最大？如果早点停下，"
        "A 和 B 的先后会变吗？"
    ),
    "A run that learns sooner has a higher average over its first {epochs} epoch(s). On that "
    "average, B - A is {gap} (paired test over seeds, {p}).": (
        "学得越早，前 {epochs} 轮的平均准确率就越高。按这个平均值算，"
        "B - A 是 {gap}（按种子配对的检验，{p}）。"
    ),
    "The order depends on the budget: A wins if training stops at epoch {a}, and B at epoch {b}.": (
        "谁更好取决于训练预算：停在第 {a} 轮是 A 胜，停在第 {b} 轮是 B 胜。"
    ),
    "{winner} wins if training stops at epoch {epochs}, and is not shown to lose at any. Still, "
    "report the budget: a verdict holds for the one that was tried.": (
        "停在第 {epochs} 轮时 {winner} 胜出，也没有证据表明它在哪一轮落败。即便如此，"
        "也要报告训练预算：结论只对试过的预算成立。"
    ),
    "At no single epoch is there enough evidence that either is better, once Holm's adjustment "
    "has allowed for looking at each.": (
        "每一轮都看，就要做 Holm 校正。校正之后，没有哪一轮有足够的证据说哪个更好。"
    ),
    "Why not report each run's best epoch on the test set?": (
        "为什么不报告每次训练在测试集上最好的那一轮？"
    ),
    "For {name}, the best epoch scores {gain} above the last, on average. Picked on one half of "
    "the test set, it scores {luck} more there than on the other half.": (
        "对 {name} 来说，最好的一轮平均比最后一轮高 {gain}。如果在一半测试集上挑选，"
        "它在这一半上的得分比在另一半上高 {luck}。"
    ),
    "So here the two halves agree on every best epoch. Luck does more of the picking once the "
    "curves are flat: try more epochs.": (
        "可见在这里，两半测试集挑出的最好一轮完全一致。曲线变平之后，挑选就更多地靠运气了："
        "可以多训练几轮试试。"
    ),
    "What does not carry over to other examples is luck. Choose the epoch on a validation set, "
    "and look at the test set once.": (
        "换一批样本就消失的那部分，只是运气。请在验证集上选择轮数，测试集只看一次。"
    ),
    # ---- experiment/caveats.py ----
    "{bad:,} of {n:,} run(s) diverged, to weights that are not finite. Lower lr.": (
        "{n:,} 次训练中有 {bad:,} 次发散，权重不再是有限的数。请调低 lr。"
    ),
    "every test example has the same label, so accuracy means little. Raise --test-size.": (
        "所有测试样本的标签都相同，准确率说明不了什么。请调大 --test-size。"
    ),
    "{bad:,} of {n:,} run(s) ended near chance, at {bar} or less (the commonest label alone "
    "scores {chance}). Check lr, epochs and the data.": (
        "{n:,} 次训练中有 {bad:,} 次接近瞎猜，准确率不超过 {bar}（总猜最常见的标签就有 {chance}）。"
        "请检查 lr、epochs 和数据。"
    ),
    "training never read {knobs}, so that setting had no effect. Use it in classifiers.py.": (
        "训练时从未读取 {knobs}，所以这项设置没有起作用。请在 classifiers.py 里使用它。"
    ),
    "Accuracies cannot differ by more than 100 points. A figure here does, so these runs are "
    "too few or too uneven for a bell curve to describe them.": (
        "准确率之差不可能超过 100 个百分点，这里却有数字超过了：训练次数太少，或结果相差太悬殊，"
        "不能用正态分布来描述。"
    ),
    "One run shows no spread, so there is nothing to measure yet. Try --seeds 10.": (
        "只训练一次看不出波动，还没有什么可量的。试试 --seeds 10。"
    ),
    "The runs of A and B are identical, bit for bit, so there is nothing to test.": (
        "A 和 B 的训练结果逐位相同，没有什么可检验的。"
    ),
    "But that formula fails at 0% and 100%.": "但准确率为 0% 或 100% 时公式失效。",
    "One run shows no spread, so it gives no SD and no interval. Try --seeds 10.": (
        "只训练一次看不出波动，算不出标准差和区间。试试 --seeds 10。"
    ),
    "The two noises are the same size here.": "这里两种噪声一样大。",
    "Here the seeds' SD is the larger noise.": "这里种子带来的噪声更大。",
    "Here the test set is the larger noise.": "这里测试集带来的噪声更大。",
    "No accuracy lies outside 0-100%: these runs are too few or too uneven for t.": (
        "准确率不可能超出 0-100%：训练次数太少，或结果相差太悬殊，t 区间在这里不适用。"
    ),
    "With {k} seed(s) the paired test cannot reach {alpha}, whatever the results: its smallest "
    "p is {floor}. Run more seeds.": (
        "只有 {k} 个种子时，无论结果如何，配对检验的 p 值都不可能小于 {alpha}（最小是 {floor}）。"
        "请增加种子。"
    ),
    "More dropout scored lower. Perhaps it slows learning, and training stops too soon. To "
    "measure that, give the same flags to {command}": (
        "dropout 大的一方得分较低。也许它拖慢了学习，而训练结束得太早。要测一测，"
        "请把同样的参数交给 {command}"
    ),
    "Several things changed at once, so no gap can be put down to one of them.": (
        "同时改了不止一处，所以差距不能归到其中任何一处。"
    ),
    "These two fare the same on every example, so no redrawing can separate them.": (
        "这两个模型在每条样本上都同对或同错，怎么重抽也分不出高下。"
    ),
    "So this time pairing gains nothing.": "所以这一次配对没有带来好处。",
    "At seed {seed} the interval misses zero, yet names no winner. The bootstrap can be too "
    "sure, above all on few disagreements, and fair coins could split these as unevenly (the "
    "sign test: {p}).": (
        "种子 {seed} 的区间不含零，却没有判出胜负。自助法可能过于自信，分歧样本少的时候尤其如此；"
        "抛公平的硬币，也可能把这些分歧分得这么不均（符号检验：{p}）。"
    ),
    "The best seeds were picked after looking, which overstates the evidence.": (
        "最有利的种子是看过结果才挑的，这会夸大证据。"
    ),
    "The run that it matches was remembered from an earlier lecture: a stronger proof.": (
        "与它吻合的是早先另一次运行留下的记录，这是更有力的证明。"
    ),
    "Another data order gave the first run's weights too.": (
        "换了数据顺序，权重也还是和第一次一样。"
    ),
    "With one seed ({seed}), A scored {a} and B {b}. One run shows no spread, so this supports "
    "no claim about the settings.": (
        "只用一个种子（{seed}），A 的准确率是 {a}，B 是 {b}。只训练一次看不出波动，"
        "因此不能对两个设置下任何结论。"
    ),
    "The runs of A and B are identical, bit for bit.": "A 和 B 的训练结果逐位相同。",
    "Here the two disagree. The seeds' luck hardly explains the gap, but once the test set's "
    "own noise is counted, the evidence is no longer enough.": (
        "这里两者的结论不同。种子的运气很难解释这个差距，但把测试集自身的噪声也算上，证据就不够了。"
    ),
    "Here the two disagree. With {k} seeds the permutation test cannot reach {alpha}. The t "
    "test can, but only by assuming a bell curve, which so few seeds cannot confirm.": (
        "这里两者的结论不同。只有 {k} 个种子，置换检验的 p 值不可能小于 {alpha}。t 检验可以，"
        "但前提是差距服从正态分布，而这么少的种子无法验证这一点。"
    ),
    "Here the two disagree. A finding that depends on the choice of test is fragile: look at "
    "the single runs.": (
        "这里两者的结论不同。换一种检验就变的结论并不牢靠，请看一看各次训练的结果。"
    ),
    # ---- experiment/classroom.py ----
    "--demo: there is no demo {number} here. Use one of: {numbers}.": (
        "--demo：这里没有演示 {number}。可选：{numbers}。"
    ),
    "{n:,} run(s): {known:,} remembered, {new:,} to train.": (
        "共需 {n:,} 次训练：{known:,} 次已有记录，{new:,} 次需要现在训练。"
    ),
    "{n:,} run(s) trained in {seconds:.1f} s.": "完成了 {n:,} 次训练，用时 {seconds:.1f} 秒。",
    # ---- experiment/corpus.py ----
    "negative": "差评",
    "positive": "好评",
    "The task is to classify made-up film reviews: {train:,} to train on and {test:,} to test "
    "on. Each label has a {noise} chance of being flipped, so even a perfect reader would "
    "expect {best}.": (
        "任务是给虚构的影评分类：{train:,} 条用于训练，{test:,} 条用于测试。"
        "每个标签都有 {noise} 的概率被翻转，所以即使句句读懂，预期准确率也只有 {best}。"
    ),
    "Each training sample is newly generated.": "“训练集抽样”一组每次都重新生成训练集。",
    # ---- experiment/exhibits.py ----
    "nothing changed": "没有任何改动",
    "initial weights and data order": "初始权重和数据顺序",
    "data order": "数据顺序",
    "every seed gives the same gap, so there is no t interval; permutation test, {p}": (
        "每个种子的差距都相同，所以没有 t 区间；置换检验，{p}"
    ),
    "{level} confidence interval {interval}; two-sided paired t test on seed and test-set "
    "noise, {p}": ("{level} 置信区间 {interval}；计入种子和测试集两种噪声的双侧配对 t 检验，{p}"),
    "The test set's noise is {alone} for A's accuracy. In B - A these runs can measure none, so "
    "it counts as 0: both settings take the same examples, and whatever makes those easy or "
    "hard for both cancels.": (
        "对 A 的准确率来说，测试集的噪声是 {alone}；对 B - A 来说，它小到这几次训练量不出来，"
        "按 0 计。两个设置做的是同一批样本，对两者都容易或都困难的部分互相抵消了。"
    ),
    "The test set's noise is {alone} for A's accuracy, but only {gap} for B - A. Both settings "
    "take the same examples, so an easy test set lifts both, and that cancels. What is left "
    "comes from examples that suit one setting, seed after seed.": (
        "对 A 的准确率来说，测试集的噪声是 {alone}；对 B - A 来说却只有 {gap}。"
        "两个设置做的是同一批样本，测试集容易，两边就一起升高，相减时抵消。剩下的噪声，"
        "来自那些不论种子如何都偏向某一个设置的样本。"
    ),
    "The test set's noise is {alone} for A's accuracy, and {gap} for B - A. Only what the two "
    "settings have in common cancels, and here that leaves the gap no steadier.": (
        "对 A 的准确率来说，测试集的噪声是 {alone}；对 B - A 来说是 {gap}。"
        "只有两个设置共有的部分才会抵消，而这里抵消之后，差距并没有更稳。"
    ),
    "{cell}, {layers} layer(s)": "{cell}，{layers} 层",
    "A: {a}; B: {b}": "A：{a}；B：{b}",
    "The model is a recurrent network ({model}). We compare two settings of it, on the same "
    "random seeds ({seeds}):": (
        "模型是一个循环神经网络（{model}）。我们用同一组随机种子（{seeds}）比较它的两个设置："
    ),
    "setting": "设置",
    "seed": "种子",
    "Test accuracy, %": "测试准确率，%",
    "each seed": "各个种子",
    "B - A, points": "B - A，百分点",
    "at least as far from 0 as ours": "表示至少与观测值一样极端",
    "Swaps": "换法数",
    "At seed {seed}, A alone is right on {only_a:,} example(s), and B alone on {only_b:,}. Here "
    "are some, each with its label (which may itself be wrong):": (
        "种子为 {seed} 时，只有 A 答对的样本有 {only_a:,} 条，只有 B 答对的有 {only_b:,} 条。"
        "下面是其中几条及其标签（标签本身也可能有错）："
    ),
    "only {who} says {label}": "只有 {who} 判为{label}",
    "the {level} confidence interval": "表示 {level} 置信区间",
    "Redrawn test sets": "重抽的测试集数",
    "the first": "第一个",
    "best for B": "对 B 最有利",
    "best for A": "对 A 最有利",
    "seed {seed}": "种子 {seed}",
    "{level} confidence interval": "{level} 置信区间",
    "seed | picked as | only A | only B | B - A | interval | winner": (
        "种子 | 入选原因 | 仅 A 对 | 仅 B 对 | B - A | 置信区间 | 胜者"
    ),
    "remembered run": "已有记录",
    "first run": "第一次",
    "same seed again": "同一种子再来一次",
    "same seed, but data order {order}": "同一种子，数据顺序改用 {order}",
    " | fingerprint | accuracy": " | 指纹 | 准确率",
    # ---- experiment/flags.py ----
    "--encoding, --text-column and --label-column describe a file. Add --data FILE.": (
        "--encoding、--text-column 和 --label-column 用来描述文件，请加上 --data 文件名。"
    ),
    "Seeds and significance: progress, or luck? Every flag is optional.": (
        "随机种子与显著性：是进步，还是运气？所有参数都可以省略。"
    ),
    "change setting A alone. The keys: {keys}": "只修改设置 A。可用的键：{keys}",
    "change setting B alone": "只修改设置 B",
    "runs per setting ({default})": "每个设置训练几次（{default}）",
    "the first seed ({default})": "第一个种子（{default}）",
    "training examples ({default})": "训练样本数（{default}）",
    "test examples ({default})": "测试样本数（{default}）",
    "give only these demos, and train only their runs": "只讲这些演示，也只做它们需要的训练",
    "wait for Enter after each question and each screen": "每个问题和每一屏之后，等待按回车",
    'after the demos, answer "What if?" from the keyboard': (
        "演示结束后，现场回答从键盘输入的“如果……会怎样？”"
    ),
    "processes that train at once ({default})": "同时训练的进程数（{default}）",
    "train every run, even those remembered in .runs/": "全部重新训练，即使 .runs/ 里已有记录",
    "write the runs of A and B as CSV": "把 A 和 B 的各次训练结果写成 CSV",
    "write a row for each run and test example, as CSV": "把每次训练在每条测试样本上的对错写成 CSV",
    "use your own labelled text; sizes then follow the file": (
        "使用你自己的带标签文本，样本数随文件而定"
    ),
    "with --data: a name, or a number from 1": "配合 --data：列名，或从 1 数起的列号",
    "with --data: the file's encoding (utf-8)": "配合 --data：文件的编码（utf-8）",
    # ---- experiment/live.py ----
    "What if?": "如果……会怎样？",
    "Type a change, such as dropout=0.5: B becomes a copy of A with just that changed. Or type "
    "flags, such as --seeds 20 or --a hidden=16, which hold from then on. An empty line ends.": (
        "输入一项改动，例如 dropout=0.5：B 会变成 A 的副本，只改这一处。也可以输入参数，"
        "例如 --seeds 20 或 --a hidden=16，此后一直有效。输入空行结束。"
    ),
    "What if? ": "如果……？ ",
    "Abandoned. Its finished runs are kept.": "已放弃这个问题。已经完成的训练会保留。",
    "{word!r} is no change. Type one such as dropout=0.5, or any of {flags}.": (
        "{word!r} 不是一项改动。请输入 dropout=0.5 这样的改动，或以下参数之一：{flags}。"
    ),
    "On this task, {winner} is better. {doubt}": "在这个任务上，{winner} 更好。{doubt}",
    "Alone, that would be a win for {winner}. But after {n} tries it is not enough evidence "
    "(Holm: {p}).": (
        "单看这一次，是 {winner} 胜出。但我们已经试了 {n} 次，所以证据不足（Holm 校正后 {p}）。"
    ),
    "A scored {a} and B ({change}) {b}. B - A is {gap} ({evidence}). {finding}": (
        "A 的准确率是 {a}，B（{change}）是 {b}。B - A 是 {gap}（{evidence}）。{finding}"
    ),
    "{n} earlier tries, listed at the end": "更早的 {n} 次尝试在结束时列出",
    "try | change | seeds | B - A | p | Holm p": "尝试 | 改动 | 种子 | B - A | p | 校正后 p",
    "All that we tried": "我们试过的所有改动",
    "Of {n} tries, {alone} had p below {alpha}, and {adjusted} after Holm's adjustment, which "
    "allows for luck having had so many chances. Report them all.": (
        "在 {n} 次尝试中，有 {alone} 次的 p 小于 {alpha}，Holm 校正之后有 {adjusted} 次。试得越多，"
        "运气的机会就越多，校正正是为此。请把它们全部报告出来。"
    ),
    "Holm's promise is for tries planned beforehand. We chose ours after looking, so confirm "
    "any winner on new seeds, with --first-seed.": (
        "Holm 校正的保证只针对事先计划好的尝试。我们是边看边选的，"
        "所以胜出者还要用 --first-seed 换一批种子来验证。"
    ),
    # ---- experiment/machine.py ----
    "torch is not installed. Run: {command}": "没有安装 torch。请运行：{command}",
    # ---- experiment/more_caveats.py ----
    "The t test needs two runs a side, so four seeds or more.": (
        "t 检验每边至少要两次训练，也就是至少四个种子。"
    ),
    "To split evenly, the last run sits out of the t test.": "为了平分，t 检验没有用最后一次训练。",
    "Where there were over {most} comparisons, that many were drawn at random.": (
        "比较多于 {most} 种时，只随机抽取这么多。"
    ),
    "Neither setting has dropout, so there are no masks to vary.": (
        "两个设置都没有 dropout，所以没有掩码可变。"
    ),
    "Nothing moved the accuracy on its own.": "没有哪一个因素单独让准确率发生变化。",
    "Planning needs a measure of the noise, and here B - A shows no spread over {k} seed(s). "
    "Use several seeds and two different settings.": (
        "做规划需要先量出噪声，而这 {k} 个种子的 B - A 没有任何波动。请用多个种子和两个不同的设置。"
    ),
    "The two help about equally.": "两者的效果差不多。",
    "More seeds help more.": "增加种子更有用。",
    "More test data helps more.": "增加测试数据更有用。",
    "as measured on A": "A 的实测值",
    "assumed, as A's runs show no spread": "假定值，因为 A 的结果没有波动",
    "A's seeds differ most after epoch {epoch}, with an SD of {most}. After the last it is "
    "{last}.": ("A 的各个种子在第 {epoch} 轮后差别最大，标准差是 {most}。最后一轮之后是 {last}。"),
    "Seeds learn at different times: the first passes {halfway}, halfway up the climb, in epoch "
    "{first}, and the last in epoch {last}.": (
        "各个种子学会的时间有早有晚：以爬升到一半的 {halfway} 为界，最早的在第 {first} 轮越过，"
        "最晚的在第 {last} 轮。"
    ),
    # ---- experiment/more_exhibits.py ----
    "{share} ({some} of {all})": "{share}（{some}/{all}）",
    "initial weights": "初始权重",
    "dropout masks": "dropout 掩码",
    "training sample": "训练集抽样",
    "the whole seed": "种子（全部因素）",
    "test set": "测试集",
    "{level} confidence interval (the test set's SD is by formula)": (
        "{level} 置信区间（测试集一项由公式算出）"
    ),
    "SD of accuracy, points": "准确率的标准差，百分点",
    "Power, %": "检验功效，%",
    "seeds": "种子数",
    "{seeds:,} seeds for {gap}": "差距为 {gap}时 {seeds:,} 个",
    "A power of 80% takes {plan}.": "要达到 80% 的功效，所需的种子数是：{plan}。",
    "On this test set, no number of seeds gives an 80% chance at {gap}.": (
        "在这个测试集上，无论多少个种子，都没有 80% 的把握发现 {gap}的差距。"
    ),
    "epoch": "轮数",
    "winner": "胜者",
    "A winner has p below {alpha} in a paired test over seeds, after Holm's adjustment for {n} "
    "epoch(s).": ("胜者须通过按种子配对的检验：对 {n} 轮做 Holm 校正之后，p 小于 {alpha}。"),
    # ---- experiment/own_text.py ----
    "Rows per class: {counts}. We train on {train:,} and test on {test:,}, where always giving "
    "the commonest label scores {chance}. The model knows {tokens:,} token(s), all from the "
    "training part.": (
        "各类别的行数：{counts}。我们用 {train:,} 行训练，用 {test:,} 行测试；"
        "在测试集上总猜最常见的标签，准确率是 {chance}。词表有 {tokens:,} 个词元，全部来自训练集。"
    ),
    "Repeated texts ({n:,} extra row(s)) stay on one side of the split.": (
        "重复的文本（多出 {n:,} 行）不会同时出现在训练集和测试集中。"
    ),
    "The test set holds {n:,} of them. Each counts as a new example, which understates the test "
    "set's noise.": ("其中 {n:,} 行在测试集里，被当作独立样本，这会低估测试集的噪声。"),
    "Cut {n:,} text(s) to the first {most} tokens.": (
        "有 {n:,} 条文本过长，只保留前 {most} 个词元。"
    ),
    "Each training sample is redrawn from the training part, with replacement.": (
        "“训练集抽样”一组每次都从原训练集中有放回地重抽样。"
    ),
    "{path} has too few different texts to make a test set of {n:,} rows. Add texts, or raise "
    "--test-size.": (
        "{path} 里不同的文本太少，凑不出 {n:,} 行的测试集。请增加文本，或调大 --test-size。"
    ),
    "{path} has {n:,} rows, which leaves {train:,} for training after {test:,} for testing. "
    "Lower {flags}.": (
        "{path} 共 {n:,} 行，除去测试用的 {test:,} 行，只剩 {train:,} 行可供训练。请减小 {flags}。"
    ),
    " or ": " 或 ",
    "{path}: the training part would hold one class only. Add rows, raise --train-size or lower "
    "--test-size.": (
        "{path}：训练集里只剩一个类别。请增加数据、调大 --train-size 或减小 --test-size。"
    ),
    # ---- experiment/pool.py ----
    "training failed: {cause}": "训练失败：{cause}",
    "cannot start a training process ({cause}). Try fewer --jobs.": (
        "无法启动训练进程（{cause}）。请减小 --jobs。"
    ),
    "a training process was killed, perhaps for lack of memory. Try fewer --jobs.": (
        "一个训练进程被强行终止，可能是内存不足。请减小 --jobs。"
    ),
    "a training process died (status {status}). Check any edit to classifiers.py, or try fewer "
    "--jobs.": (
        "一个训练进程意外退出（状态码 {status}）。请检查对 classifiers.py 的修改，或减小 --jobs。"
    ),
    # ---- experiment/record.py ----
    "one thread a run": "每次训练单线程",
    "{train:,} train, {test:,} test, fingerprint {fingerprint}": (
        "训练 {train:,} 条，测试 {test:,} 条，指纹 {fingerprint}"
    ),
    "commit": "提交",
    "data": "数据",
    "versions": "版本",
    "hardware": "硬件",
    "Keep such a record with every result, and the command that repeats it:": (
        "每个结果都应附上这样一份记录，以及能重现它的命令："
    ),
    "none (not run from a git checkout)": "无（不是从 git 仓库运行的）",
    "{commit} (modified)": "{commit}（有未提交的修改）",
    "{commit} (clean)": "{commit}（未修改）",
    # ---- experiment/saving.py ----
    "two flags would write to the same path. Give each its own.": (
        "有两个参数要写入同一个路径。请分别指定。"
    ),
    "--save-marks would write {rows:,} rows, and compare_runs.py reads fewer than {most:,}. "
    "Lower --seeds or --test-size.": (
        "--save-marks 将写入 {rows:,} 行，而 compare_runs.py 只能读取少于 {most:,} 行的文件。"
        "请调低 --seeds 或 --test-size。"
    ),
    "Saved {n:,} run(s) to {path}.": "已把 {n:,} 次训练的结果保存到 {path}。",
    "Saved every run's marks. To judge them, run {command}": (
        "已保存每次训练的逐题对错。要检验它们，请运行 {command}"
    ),
    # ---- experiment/settings.py ----
    "setting {name} has no {key!r}. Use one of: {keys}, or declare it in knobs.py.": (
        "设置 {name} 没有 {key!r} 这一项。可用的有：{keys}；也可以在 knobs.py 里声明它。"
    ),
    "{name} is declared wrongly in knobs.py. It must be an int, float, str or bool, and its "
    "limits may be: {limits}.": (
        "{name} 在 knobs.py 里的声明有误。类型必须是 int、float、str 或 bool，可用的限制有："
        "{limits}。"
    ),
    "one of {choices}": " {choices} 之一",
    "a whole number": "整数",
    "a number": "数",
    "{kind} {bounds}": "{bounds} 的{kind}",
    " and ": " 且",
    "{name} must be {allowed}, not {value!r}.": "{name} 必须是{allowed}，不能是 {value!r}。",
    "at least {limit}": "不小于 {limit}",
    "above {limit}": "大于 {limit}",
    "at most {limit}": "不超过 {limit}",
    "below {limit}": "小于 {limit}",
    "seeds × test size must be at most {most:,}, not {marks:,}. Lower --seeds or --test-size.": (
        "种子数 × 测试集大小不能超过 {most:,}，现在是 {marks:,}。请减小 --seeds 或 --test-size。"
    ),
    # ---- experiment/training.py ----
    "Training": "训练中",
    "{name} changed while the runs were starting. Run again.": (
        "{name} 在训练启动期间被修改了。请重新运行。"
    ),
    # ---- files/handout.py ----
    "--handout needs a folder, and {path!r} is not one.": (
        "--handout 需要一个文件夹，而 {path!r} 不是文件夹。"
    ),
    "Wrote the handout {path}, with {n} figure(s).": "已生成讲义 {path}，含 {n} 幅图。",
    # ---- files/writing.py ----
    "{flag} {path}: that is a folder or a device. Name a file.": (
        "{flag} {path}：这是文件夹或设备。请给出文件名。"
    ),
    "{path} exists, and is not as {flag} wrote it, so it was left alone. Choose another name, "
    "or delete it first.": (
        "{path} 已经存在，而且不是 {flag} 写出的原样，所以没有动它。请换一个名字，或先删除它。"
    ),
    "cannot write {path} ({cause}). Give {flag} a path that you can write to.": (
        "无法写入 {path}（{cause}）。请给 {flag} 一个可写的路径。"
    ),
    # ---- stage/arguments.py ----
    "{message}. See --help.": "参数有误（{message}）。请参见 --help。",
    "show this help": "显示本帮助",
    "English or Chinese": "英文或中文",
    "the bar for p, which also sets the intervals' level ({default})": (
        "显著性水平，置信区间的水平也随它而定（{default}）"
    ),
    "also write a web page, and its figures as SVG": "另外生成一个网页，图存为 SVG",
    "alpha must be a number from 0.001 to 0.5, not {value!r}.": (
        "alpha 必须是 0.001 到 0.5 之间的数，不能是 {value!r}。"
    ),
    "{name} must be a whole number from {low:,} to {high:,}, not {value!r}.": (
        "{name} 必须是 {low:,} 到 {high:,} 之间的整数，不能是 {value!r}。"
    ),
    "{flag} needs a name, = and a value, as in {flag} {example}, not {text!r}.": (
        "{flag} 需要“名称=值”的形式，例如 {flag} {example}，不能是 {text!r}。"
    ),
    # ---- stage/commands.py ----
    "a quote is not closed. Close it, or leave it out.": "有引号没有闭合。请补上或去掉它。",
    "{cmd} (in PowerShell: {powershell} )": "{cmd} （PowerShell 里写作：{powershell} ）",
    # ---- stage/errors.py ----
    "Error: {text}": "错误：{text}",
    "out of memory. Close other programs, or use less data.": (
        "内存不足。请关闭其他程序，或减少数据量。"
    ),
    "Stopped.": "已中止。",
    # ---- stage/narration.py ----
    "Warning: {text}": "警告：{text}",
    # ---- stage/page.py ----
    "--handout needs matplotlib for its figures. Install it with {command}": (
        "--handout 需要 matplotlib 来画图。安装命令：{command}"
    ),
    # ---- stage/phrases.py ----
    "{number} points": "{number} 个百分点",
    ", ": "、",
    "{some} and {more:,} more": "{some}（另有 {more:,} 项）",
    "line {number}": "第 {number} 行",
    "lines {numbers}": "第 {numbers} 行",
    "A rare failure could hide from so few runs: {runs:,} without one still allow a failure "
    "rate of {rate}, at {level} confidence.": (
        "次数这么少，偶尔才出现的失败可能一次也碰不到：即使 {runs:,} 次全都正常，"
        "在 {level} 的置信水平下，失败率仍可能高达 {rate}。"
    ),
    # ---- stage/svg_plots.py ----
    "one value": "一个值",
    "the mean": "均值",
    "a pair": "一对",
    "the estimate": "估计值",
    "observed": "观测值",
    "{name}: the mean, and a thin line for each run": "{name}：粗线是均值，每条细线是一次训练",
    # ---- stage/terminal.py ----
    "[Enter to go on]": "[按回车继续]",
    "standard input is closed, so nobody can answer. Leave out --pause and --live.": (
        "标准输入已关闭，没有人能回答。请去掉 --pause 和 --live。"
    ),
    "cannot write the output ({cause}). Send it somewhere else.": (
        "无法写出结果（{cause}）。请把输出改到别处。"
    ),
    # ---- stage/text_plots.py ----
    "({axis}. {key})": "（{axis}。{key}）",
    "o one value, 2-9 that many, # more, ^ the mean": (
        "o 表示一个值，数字表示重叠的点数，# 表示十个以上，^ 表示均值"
    ),
    "o one value, 2-9 that many, ^ the mean": "o 表示一个值，数字表示重叠的点数，^ 表示均值",
    "[--] {meaning}, | zero": "[--] 表示 {meaning}，| 表示零",
    "Across: {step}. Small letters are runs, capitals their mean": (
        "横轴：{step}。小写字母是各次训练，大写字母是均值"
    ),
}
