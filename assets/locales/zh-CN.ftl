# The window's words in Simplified Chinese. This translation is model-written.

app-name = 松鼠推箱子
untitled = 未命名
about-text = 推箱子、迷宫和滑块拼图的关卡编辑器与求解器。本程序是采用 MIT 许可证的自由软件，所用字体和程序库的声明见“帮助 › 许可证”。中文界面由语言模型翻译。

## Workspaces and menus

workspace-design = 设计
workspace-play = 游玩
workspace-learn = 学习
welcome = 欢迎使用松鼠推箱子
welcome-close = 关闭欢迎页
welcome-design = 设计关卡
welcome-design-detail = 从一个空房间开始
welcome-play = 游玩关卡
welcome-play-detail = 把所有箱子推到目标上
welcome-learn = 学习搜索算法
welcome-learn-detail = 了解求解器的工作原理
menu-file = 文件
menu-edit = 编辑
menu-tools = 工具
menu-level = 关卡
menu-solve = 求解
menu-timeline = 时间轴
menu-game = 游戏
menu-search = 搜索
menu-view = 视图
menu-help = 帮助
skin-own = 默认
format-text = 纯文本
system-default = 跟随系统
theme-light = 浅色
theme-dark = 深色
palette-hint = 输入命令
palette-nothing = 没有匹配的命令。
palette-choice = { $command }：{ $choice }
palette-elsewhere = 位于“{ $workspace }”

## Commands, and the help in their tooltips

command-new = 新建文件…
command-open = 打开…
command-open-recent = 打开最近的文件
command-open-built-in = 打开内置关卡
command-append = 从文件追加关卡…
command-reopen = 以指定编码重新打开
command-save = 保存
command-save-as = 另存为…
command-save-copy = 保存副本为
command-export-picture = 导出图片…
command-export-trace = 导出搜索过程…
help-export-trace = 将本次搜索的每一步保存为 CSV 表格。
command-import-solutions = 将解法导入进度
command-export-progress = 导出进度…
command-add-reports = 添加测试报告…
command-show-reports = 测试报告…
command-export-report = 导出测试报告…
command-quit = 退出

command-undo = 撤销
command-redo = 重做
command-cut = 剪切
command-copy = 复制
command-copy-as = 复制关卡为
shared-link = SokoPlayer 链接
shared-forum = 论坛文本
command-copy-picture = 复制为图片
command-paste = 粘贴
command-delete = 删除
command-select-all = 全选
command-rotate-clockwise = 顺时针旋转
command-rotate-anticlockwise = 逆时针旋转
command-flip-horizontally = 水平翻转
command-flip-vertically = 垂直翻转
command-insert-row = 插入行
command-insert-column = 插入列
command-delete-row = 删除行
command-delete-column = 删除列

command-wall = 墙
command-squirrel = 松鼠
command-box = 箱子
command-target = 目标
command-erase = 擦除
command-select = 选择
command-pull = 拉动箱子
help-pull = 拖动箱子，将它从目标上拉开。这样设计的关卡一定有解。
command-reverse-play = 从目标开始拉动箱子
command-freehand = 自由绘制
command-line = 直线
command-rectangle = 矩形
command-filled-rectangle = 实心矩形
command-fill = 填充
command-mirror-left-right = 左右对称绘制
command-mirror-top-bottom = 上下对称绘制
command-cursor = 键盘光标
command-press-at-cursor = 在光标处使用工具

command-new-level = 新建关卡…
command-generate = 生成关卡…
command-duplicate-level = 创建关卡副本
command-delete-level = 删除关卡
command-move-level-up = 上移关卡
command-move-level-down = 下移关卡
command-details = 重命名关卡
command-resize = 调整大小…
command-tidy = 整理墙壁
command-remove-unused = 移除未使用的格子
command-randomise = 随机生成迷宫或打乱滑块
command-type-tiles = 输入滑块…
command-type-goal = 输入目标局面…
command-boxes-to-targets = 将箱子移到目标上
command-set-start = 设为初始局面
command-keep-variant = 保存为变体
command-show-variants = 比较变体…
command-show-table = 关卡表格
command-find-duplicates = 查找重复关卡
command-select-repeats = 选择完全重复的关卡
command-set-author = 设置所选关卡的作者…
command-renumber = 为所选关卡重新编号…
command-move-levels = 移动所选关卡…
command-export-levels = 导出所选关卡…

command-solve = 求解
command-solve-auto = 自动求解
command-stop = 停止
command-switch-count = 切换步数与推动次数
command-check-all = 全部检查
help-check-all = 求解所有关卡并评估难度。
command-check-and-store = 全部求解并保存解法
command-optimise-moves = 优化步数
command-optimise-pushes = 优化推动次数
command-optimise-box-lines = 优化直推段数
command-set-range-start = 设置区间起点
command-set-range-end = 设置区间终点
command-clear-range = 清除区间
command-store-solution = 保存解法
command-intend-solution = 标记为预期解法
help-intend-solution = 标记后，每次编辑都会自动查找非预期解法。
command-count-solutions = 统计解法数量
help-count-solutions = 统计推动次数最少的解法，并列出其中差别最大的几种。
command-copy-moves = 复制走法

command-first = 跳到开头
command-back = 后退一步
command-play-pause = 播放/暂停
command-forward = 前进一步
command-last = 跳到结尾
command-previous-box = 上一个箱子
command-next-box = 下一个箱子

command-undo-move = 撤销一步
command-undo-push = 撤销推动
command-redo-push = 重做推动
command-restart = 重新开始
command-hint = 提示
help-hint = 显示下一步。只有再按一次“提示”自动走出这一步，才算借助帮助。
command-finish-level = 自动完成（算作借助帮助）
command-play-backwards = 逆推
help-play-backwards = 从完成局面出发，把箱子拉回初始位置。
command-take-snapshot = 保存快照…
command-show-snapshots = 快照与最佳成绩
command-go-on = 过关后继续
command-next-unsolved = 下一个未过关的关卡
command-warn-about-deadlocks = 死锁警告

command-step = 单步搜索
command-show-wave = 显示逐层扩展
command-compare = 比较搜索算法
command-open-lesson = 课程

command-design = 切换到“设计”
command-play = 进入或退出“游玩”
command-learn = 切换到“学习”
command-previous-level = 上一关
command-next-level = 下一关
command-find-level = 查找关卡
command-zoom-in = 放大
command-zoom-out = 缩小
command-fit = 适应窗口
command-show-levels = 关卡列表
command-show-path = 显示解法路径
command-overlay = 叠加层
command-live-verdict = 编辑时检查
command-hide-spoilers = 隐藏答案
command-skin = 皮肤
command-add-skin = 添加皮肤…
command-theme = 主题
command-language = 语言

command-palette = 命令面板…
command-rules = 游戏规则
command-manual = 用户手册
command-keys = 键盘快捷键
command-licences = 许可证
command-about = 关于松鼠推箱子

maze-start = 起点
maze-exit = 出口
maze-random = 随机迷宫
tiles-shuffle = 打乱
tool-pull = 拉箱
tool-backwards = 逆推
tool-shape = 形状
tool-shape-help = 直线、矩形、填充和对称绘制
tool-random = 随机
tool-type-tiles = 输入…

## Counts

moves = { $count } 步
pushes = { $count } 次推动
needs-moves = 至少需要 { moves }。
needs-pushes = 至少需要 { pushes }。
needs-at-least = 至少需要 { $amount }。
width = 宽度
height = 高度
increase = 增大{ $name }
decrease = 减小{ $name }
progress = 进度
board = 棋盘
searching = 正在搜索…

## The status bar

status-cell = 第 { $row } 行，第 { $column } 列
status-things = { $boxes } 个箱子 · { $targets } 个目标
status-working = 处理中…
status-unsaved = 未保存
status-saved = 已保存
advice-paint = 拖动绘制 · 右键拖动擦除 · 拖动物体可移动 · 滚轮缩放
advice-select = 拖动框选 · 拖动选区或物体可移动
advice-replay = 棋盘显示的是解法中途的局面 · 按 Home 回到开头再编辑
advice-wall-map = 指向格子查看结果 · 单击添加或移除墙
advice-elsewhere = 单击箱子或目标，再单击空地将它移过去 · Esc 取消选择
advice-stamp = 单击放置 · Ctrl+R 旋转 · Esc 取消
advice-cursor = 方向键移动光标 · Enter 使用工具 · Delete 擦除 · K 关闭光标
advice-cursor-drag = 移动光标后再按 Enter · Esc 取消
advice-tiles = 将一个滑块拖到另一个上即可交换
advice-trace = N 或 → 扩展下一个状态 · ← 后退一步 · 空格键播放/暂停
advice-wave = 拖动滑动条调整深度 · 空格键播放/暂停
advice-compare = 在右侧勾选要比较的算法 · 单击列标题绘制图表
advice-play = 方向键或 WASD 移动 · 单击行走 · 拖动推箱 · Z 撤销 · R 重新开始
advice-play-maze = 方向键或 WASD 移动 · 单击行走 · Z 撤销 · R 重新开始
advice-play-tiles = 单击滑块或按方向键滑动 · Z 撤销 · R 重新开始
advice-held = 单击高亮的格子，将箱子移到该处 · Esc 取消
advice-reverse = 拖动箱子可拉动 · 也可用方向键背向箱子行走 · 按住 Shift 只走不拉
advice-table = 单击列标题排序 · Shift 或 Ctrl 多选 · 拖动调整顺序 · 双击打开

## The list and the table of levels

levels = 我的关卡
search-levels = 搜索 { $count } 个关卡
no-level-matches = 没有匹配的关卡。
stop-checking = 停止（{ $done }/{ $total }）
list-draft = 不完整
column-number = 序号
column-title = 标题
column-author = 作者
column-size = 大小
column-boxes = 箱子
column-verdict = 状态
column-pushes = 推动次数
column-moves = 步数
column-difficulty = 难度
column-testers = 测试者
column-solved = 过关
column-attempts = 尝试次数
column-median-time = 用时中位数
column-solutions = 解法
show-all = 全部关卡
show-solvable = 有解
show-unsolvable = 不完整或无解
show-undecided = 未知
show-nothing-stored = 未保存解法
show-duplicates = 重复关卡
table-open = 表格
table-close = ‹ 棋盘
table-filter = 显示
table-sort-by = 按{ $column }排序
table-keep-order = 应用此顺序
table-keep-order-help = 按表格中的顺序重新排列文件中的关卡。
table-same-as = 与 { $number } 号相同
table-similar-to = 与 { $number } 号相似
table-draft = 不完整
table-out-of-date = 已过期
table-selected = 已选 { $count } 个
table-solve = 求解并保存
table-author = 作者…
table-renumber = 重新编号…
table-move = 移动…
table-sheet = 图片…
author-title = { $count } 个关卡的作者
renumber-title = 为 { $count } 个关卡重新编号
move-title = 移动 { $count } 个关卡
renumber-first = 起始编号
renumber-help = # 代表编号，* 代表原标题。示例：{ $example }
move-to = 移到序号

## The result card

verdict-solvable = 有解
verdict-hidden-detail = 答案已隐藏。
verdict-already = 已是完成局面
verdict-already-detail = 初始局面已经完成，无需移动。
verdict-unsolvable = 无解
verdict-searching = 正在搜索…
verdict-undecided = 未知
verdict-undecided-detail = 搜索提前结束：{ $reason }。关卡仍可能有解。
verdict-unasked = 未检查
verdict-unasked-detail = “编辑时检查”已关闭。按 F5 求解。
verdict-faulty = 不完整
verdict-narrowing = 搜索中…
verdict-unproved = 未证明
verdict-result = { $name }：
verdict-two-solutions = 这两个结果来自不同的解法。
optimal = 最优
not-proved-optimal = 未证明最优
optimal-help = 已证明任何解法都不会低于此数值。
range-help = 上限是已找到的最佳解法。如果显示了下限，则任何解法都不会低于它。
pull-title = 可以开始拉箱
pull-detail = 将箱子从目标上拖开。这样得到的局面都有解。
count-pushes = 推动次数
count-moves = 步数
last-edit = 上次编辑：{ $change }
edit-now-unsolvable = 变为无解
edit-still-unsolvable = 仍然无解
edit-now-solvable = 变为有解
edit-still-solvable = 仍然有解
edit-both = { $pushes }，{ $moves }
edit-same = { $name }不变
edit-unknown = { $name }的变化未知
effect-same = 无变化
effect-no-more-pushes = 推动次数未增加
effect-no-more-moves = 步数未增加
effect-no-fewer-pushes = 推动次数未减少
effect-no-fewer-moves = 步数未减少
effect-at-least-more = 至少增加 { $amount }
effect-at-least-fewer = 至少减少 { $amount }
preparing-tables = 首次使用，正在生成数据表：{ $percent }%
states-so-far = 已搜索 { $count } 个状态
stop-time = 已达时间上限
stop-memory = 已达内存上限
stop-gave-up = 搜索已放弃
stop-too-large = 关卡过大
stop-cancelled = 已取消
warning-walled-off = 松鼠无法到达标有“!”的格子。
warning-spare-targets = 警告：目标比箱子多
warning-open-border = 警告：外墙有缺口
warning-spare-and-open = 警告：目标多余，外墙有缺口
warning-in-wall = 起点或出口位于墙内。
culprits = { $count ->
    [1] 即使没有其他箱子，标出的箱子也无法到达目标。
   *[other] 即使没有其他箱子，这 { $count } 个箱子也会形成死锁，且每个都与死锁有关。
}
culprits-unproved = 即使没有其他箱子，标出的箱子也会形成死锁。死锁可能只涉及其中一部分。
targets-anywhere = { $count ->
    [1] 无论箱子从哪里出发，都无法到达标出的目标。
   *[other] 无论箱子从哪里出发，都无法填满标出的 { $count } 个目标。
}
targets-from-here = { $count ->
    [1] 没有箱子能到达标出的目标。
   *[other] 从此初始局面出发，无法填满标出的 { $count } 个目标。
}
parity-repair = 交换任意两个滑块即可使其有解。

## The Solve tab

tab-solve = 求解
tab-analyse = 分析
tab-level = 详情
tab-playtest = 测试
find = 要求
method = 方法
objective-moves = 最少步数
objective-pushes = 最少推动
objective-moves-pushes = 最少步数，其次最少推动
objective-pushes-moves = 最少推动，其次最少步数
objective-any = 任意解法
method-bfs = 广度优先
method-auto = 自动
method-dfs = 深度优先
method-a-star = A*
method-bidirectional = 双向搜索
automatic-state-sokoban = 自动求解按箱子布局而不是按每一步统计状态，因此状态数可能少于解法的步数。
automatic-state-maze = 对于迷宫，自动求解使用广度优先搜索，一个状态就是一个格子。
automatic-state-tiles = 自动求解不使用已访问集合，因此同一局面每到达一次就计数一次。
algorithm-bfs = 广度优先搜索
algorithm-dfs = 深度优先搜索
algorithm-a-star = A* 搜索
algorithm-bidirectional = 双向搜索
algorithm-one-box = 单箱搜索
algorithm-greedy = 贪心搜索
algorithm-fess = 特征空间搜索
algorithm-ida-star = IDA* 搜索
algorithm-row-by-row = 逐行还原法
solve-help = “求解”会运行此搜索，画出解法，并在此显示统计数据。
bfs-hopeless = 广度优先搜索无法在限制内完成，已改用自动求解。
result-unsolvable = 已证明无解
result-stopped = 搜索结束：{ $reason }
promising = 目前的最佳局面
stretch = 优化第 { $first }–{ $last } 步的
stretch-moves = 步数
stretch-pushes = 推动次数
box-line-count = { $count } 段直推
shortening = 正在优化：原为 { $before }，现为 { $after }…
shortened = 已从 { $before }优化为 { $after }。
shortened-nothing = 未找到比 { $before }更短的解法。
limits = 限制
time-limit = 时间（秒，0 为不限）
memory-limit = 内存（MiB）

## Statistics

statistics = 统计
expanded = 已扩展状态
expanded-help = 已从待扩展集合中取出，并尝试过所有走法的状态。
generated = 已生成状态
generated-help = 尝试各种走法得到的全部状态，包括重复的和被剪枝的。
duplicates = 跳过的重复状态
duplicates-help = 通向已访问状态的走法。
pruned = 已剪枝
pruned-help = 因不可能通向解而被舍弃的走法，例如推箱子中把箱子推到死格。迷宫和滑块拼图没有这种走法。
frontier = 待扩展 / 峰值
frontier-help = 等待扩展的状态数：当前值和峰值。
largest-frontier = 待扩展峰值
largest-frontier-help = 同一时刻等待扩展的状态数的最大值。
depth = 最大深度
depth-help = 搜索从初始状态向前推进了多远。
memory = 内存
memory-help = 搜索存储状态所用的内存。
time = 用时
time-help = 搜索运行的时间。时间很短时，每次运行会有出入。
plot = 各深度的新状态数
plot-depth = 深度 { $depth }：{ $count } 个新状态

## The Analyse tab

overlay-none = 无叠加层
overlay-what-if = 增减一面墙的影响
overlay-elsewhere = 移动箱子或目标的影响
overlay-dead-squares = 死格
overlay-dead-ends = 已填充的死胡同
overlay-idle = 未使用的格子
overlay-crossings = 各格经过次数
overlay-distances = 到起点的距离
about-overlay-none = 不在棋盘上叠加任何内容。
about-overlay-what-if = 添加或移除一面墙的影响。未标记的格子没有已知影响。单击即可应用。
about-overlay-elsewhere = 单击箱子或目标，查看移动它的影响。未标记的格子没有已知影响。单击格子即可应用。
about-overlay-dead-squares = 绝不能把箱子推入的格子。
about-overlay-dead-ends = 搜索时视为墙的格子。
about-overlay-idle = 解法用不到的格子。
about-overlay-crossings = 解法中松鼠经过每个格子的次数。
about-overlay-distances = 到达每个格子的最少步数。
overlay-nothing = 此棋盘上没有这类格子。
overlay-needs-level = 请先将关卡补充完整。
overlay-needs-solution = 仅适用于有解的关卡。
map-tally = 已检查 { $decided }/{ $cells } 格，{ $exact } 格有精确值
map-tally-rated = 已检查 { $decided }/{ $cells } 格，{ $rated } 格已评估难度
map-difficulty = 显示难度变化
map-prefers-pushes = 要更快得到精确值，请在“求解”选项卡中将“要求”设为“最少推动”。
legend-by-pushes = 推动次数变化
legend-by-moves = 步数变化
legend-by-difficulty = 难度变化
legend-by-estimate = 难度变化（估计值）
legend-at-least = 变化至少为此值
legend-unsolvable = 使关卡无解
legend-unknown = 暂时未知
legend-repairs = 使关卡有解
legend-dead = 箱子在此无法到达目标
legend-dead-end = 已填充的死胡同
legend-unused = 未使用的地板
legend-idle-box = 未移动的箱子
legend-idle-wall = 未使用的墙
legend-needed-wall = 阻挡捷径
hover-with-wall = 在此添加墙：{ $outcome }
hover-without-wall = 移除这面墙：{ $outcome }
hover-with-box = 将箱子移到此处：{ $outcome }
hover-with-target = 将目标移到此处：{ $outcome }
hover-changed = { $amount }（{ $change }）
hover-solvable = 有解，需要 { $amount }
hover-unsolvable = 无解
hover-unknown = 暂时未知
hover-difficulty = { $outcome }；难度由 { $before } 变为 { $after }
hover-distance = 距起点 { moves }
hover-crossed = 经过 { $count } 次
the-solution = 解法
difficulty-score = { $score } / 100
difficulty-help = 预计每 100 次尝试中失败的次数。可用于关卡排序；对大型关卡只是粗略估计。
box-lines = 直推段数
box-lines-help = 沿同一方向连续推动同一个箱子算作一段。
box-changes = 换箱次数
box-changes-help = 松鼠改推另一个箱子的次数。
counting = 正在统计…
only-solution = { $pushes }的解法只有 1 种，是唯一解。
other-solutions = { $pushes }的解法有 { $count } 种。
other-solutions-at-least = { $pushes }的解法至少有 { $count } 种。
solutions-uncounted = 达到上限前，找到 1 种 { $pushes }的解法。
example-first = 参考解法
example-targets = { $count } 个箱子到达的目标不同
example-order = 箱子归位顺序不同
example-paths = { $count } 个箱子的路线不同
intended-heading = 非预期解法（预期：{ $amount }）
intended-broken = 预期解法已失效。
shortcut-fewer = 推动次数更少
shortcut-idle = 有箱子无需移动
shortcut-order = 归位顺序不同
shortcut-ruled-out = 不存在
shortcut-looking = 搜索中…
shortcut-not-found = 未找到
show-shortcut = 显示非预期解法：{ $name }
shortcut-help = 在时间轴上显示，并定位到它与预期解法的分歧处。
shortcut-shown = 两种解法在标有旗子的箱子处出现分歧。蓝色箭头是它的预期路线。

## The Details tab, and variants

title = 标题
author = 作者
notes = 备注
notes-may-spoil = 备注（可能含提示）
collection = 关卡集
collection-title = 关卡集标题
collection-author = 关卡集作者
collection-notes = 关卡集备注
text-too-long = 文本过长，无法在此编辑，但仍会完整保存。
stored-solutions = 已保存的解法
solution-name = 解法 { $number }
solution-reverse = 逆推
name-of-solution = 解法 { $number } 的名称
show-solution = 显示解法 { $number }
intend-solution = 将解法 { $number } 标记为预期解法
delete-solution = 删除解法 { $number }
stored-solves = 有效：{ $length }
stored-unfinished = 未完成：{ $length }
stored-illegal = 无效：第 { $number } 步走不通
stored-unplayable = 关卡补充完整后才能检查
variants-title = 变体
variants-count = 变体：{ $count }
variants-none = 还没有变体。选择“关卡 › 保存为变体”可保留棋盘的副本。
variants-help = 带边框的格子与当前棋盘不同。恢复变体时，当前棋盘也会保存为变体。
variant-now = 当前
variant-name = 变体 { $number }
variant-differing = 不同的格子
variant-restore = 恢复变体 { $number }
variant-delete = 删除变体 { $number }

## The timeline

timeline = 时间轴
speed = 速度
move-list = 走法列表
move-list-help = 大写字母表示推动。单击某一步可跳转，按住 Shift 单击可选择要优化的区间。
move-list-groups-help = 每组走法推动对应编号的箱子。大写字母表示推动。单击某一步可跳转，按住 Shift 单击可选择要优化的区间。
move-list-tiles-help = 字母表示空格的移动方向。单击某一步可跳转。
dock-move = 第 { $index }/{ $count } 步
dock-depth = 深度 { $index }/{ $count }
dock-step = 第 { $index }/{ $count } 步
dock-fewest-both = 推动次数和步数均最少
dock-best-found = 目前最佳
dock-not-best = 较长的解法
dock-alternative = 其他解法 { $number }
dock-shortcut = 非预期解法
dock-played = 你的解法
dock-attempt = { $name }，第 { $number } 次尝试
dock-pasted = 粘贴的走法
dock-solve-first = 单击“求解”即可查看并逐步回放解法。
dock-no-solution-yet = 关卡有解后，解法会显示在这里。
dock-new-states = 此深度的新状态：{ $count }
dock-new-states-cut = 此深度的新状态：{ $count }（搜索已达上限）

## Learn

teaching-stepper = 单步搜索
teaching-wave = 逐层扩展
teaching-comparison = 算法比较
lessons = 课程
lesson-number = 第 { $number } 课，共 { $total } 课
lesson-next = 下一课
lesson-next-short = 下一课 ›
lesson-previous = 上一课
lesson-breadth-first = 广度优先搜索
about-lesson-breadth-first = 一个状态就是谜题的一个局面。搜索每次从队列中取出最早入队的状态，再将它一步可达的新状态依次入队。离起点近的状态先出队，所以最先找到的通往出口的路径就是最短路径。单击“下一个状态”观察这一过程。
lesson-wave = 逐层扩展
about-lesson-wave = 状态的深度是从起点到达它的步数。广度优先搜索扩展完一层才进入下一层，所以会像水波一样在迷宫中扩散。拖动滑动条可调整深度。
lesson-visited-set = 已访问集合
about-lesson-visited-set = 已访问集合记录遇到过的每个状态，避免重复入队。没有它，搜索就会来回打转，在只有 35 格的房间里扩展数千个状态，得到的答案却完全相同。
lesson-dead-ends = 死胡同填充
about-lesson-dead-ends = 最短解法不会经过空的死胡同，所以可以在搜索前用墙将它填上。否则每推动一次，松鼠都要把所有通道重新探索一遍。选择“逐层扩展”可查看哪些格子被填充。
lesson-depth-first = 深度优先搜索
about-lesson-depth-first = 深度优先搜索取出的是最新而不是最早的状态，会沿一条路径一直走到底。本例中出口只有三步之遥，它却朝另一个方向出发，并采用最先找到的路径。
lesson-a-star = A* 搜索
about-lesson-a-star = A* 每次取出 f = g + h 最小的状态：g 是已走步数，h 是剩余步数的估计值。在开阔地带，曼哈顿距离几乎等于实际距离，所以 A* 直奔出口，而广度优先搜索会铺满整个迷宫。
lesson-heuristics = 启发函数
about-lesson-heuristics = 在八数码问题中，一个状态就是整个棋盘。启发函数用于估计剩余步数；只要它从不高估，A* 就能保证得到最优解。估计越准确，扩展的状态就越少。
learn-own-level = 在棋盘上方选择一种视图。要换一个关卡，请在列表中选择，或按 Ctrl+V 粘贴。
learn-incomplete = 此关卡不完整。{ $fault }请在“设计”中补充完整。
learn-paste = 粘贴关卡
learn-use-own = 改用我的关卡
heuristic = 启发函数
heuristic-none = 无启发函数
heuristic-misplaced-tiles = 错位滑块数
heuristic-manhattan = 曼哈顿距离
heuristic-nearest-target = 最近目标距离
heuristic-matching = 最小权匹配
visited-set = 已访问集合
visited-set-help = 同一状态不会重复入队。
dead-end-filling = 死胡同填充
dead-end-filling-help = 反复将至少三面是墙的空地变成墙。
dead-square-pruning = 死格剪枝
dead-square-pruning-help = 不把箱子推到无法到达目标的格子上。
switch-ignored = 此方法必须启用该项。
legend-on-path = 当前路径
legend-expanded = 其他已扩展
legend-waiting = 待扩展
legend-queued = 刚入队
legend-seen = 已访问
legend-in-place = 已归位的滑块
legend-squirrel-now = 本层到达
legend-squirrel-earlier = 此前到达
legend-box-now = 箱子本层到达
legend-box-earlier = 箱子此前到达
legend-explored = 已扩展
legend-solution = 解法
wave-tiles = 深度 { $depth } 有 { $count } 个新状态，例如
wave-help = 逐层扩展展示的是广度优先搜索，每次一层，一到达目标就停止。
trace-next = 下一个状态
trace-finish = 运行到结束
trace-start = 初始状态已加入待扩展集合
trace-expanded = 已扩展状态 #{ $state }，深度 { $depth }
trace-found = 在深度 { $depth } 找到目标状态
trace-found-some = 在深度 { $depth } 找到目标状态，但不一定最优
trace-exhausted = 待扩展集合为空：无解
trace-refuted = 无需搜索即可证明无解
trace-cut = 单步搜索止于第 { $count } 步，搜索尚未结束
trace-queued = { $direction }：入队为 #{ $state }
trace-seen = { $direction }：已访问，即 #{ $state }
trace-pruned = { $direction }：已剪枝
trace-goal = { $direction }：到达目标状态
trace-shorter = { $direction }：路径更短，入队为 #{ $state }
trace-met = { $direction }：与另一端的 #{ $state } 相遇
trace-costs = f = { $f }：已走 g = { $g } 步，至少还需 h = { $h } 步
trace-backward = 这一端从目标状态反向搜索。
trace-parents = 从初始状态出发的路径
trace-queue = 队列，队首在前（{ $count } 个待扩展）
trace-stack = 栈，栈顶在前（{ $count } 个待扩展）
trace-priority-queue = 优先队列：f 最小者优先，其次 h 最小，再次最新（{ $count } 个待扩展）
trace-two-queues = 两个队列，下一个状态在前（{ $count } 个待扩展）
trace-depth = 深度 { $depth }
trace-depth-from-goal = 距目标 { $depth } 步
direction-l = 左
direction-u = 上
direction-r = 右
direction-d = 下
compare-searches = 要比较的算法
compare-help = 每种算法最多运行 { $seconds } 秒。
compare-a-star = A*：{ $heuristic }
compare-no-visited-set = 广度优先，无已访问集合
compare-no-filling = 广度优先，无死胡同填充
compare-no-dead-squares = 广度优先，无死格剪枝
compare-length = 步数
compare-length-help = 搜索找到的解法的长度。
compare-expanded = 已扩展
compare-frontier = 待扩展峰值
compare-result = 结果
compare-outcome = 结果：{ $outcome }
compare-unsolvable = 无解
compare-stopped = 已达上限
compare-plot = 单击可绘制此列的图表。
compare-copy-csv = 复制为 CSV
compare-copy-markdown = 复制为 Markdown
compare-copied = 已复制表格
chart-log-scale = 对数刻度
chart-logarithmic = { $name }（对数刻度）
chart-export = 导出图表…

## Play

game-moves = 步数
game-pushes = 推动次数
game-pulls = 拉动次数
game-on-targets = 已归位
game-in-place = 已归位
level-number = 第 { $number } 关
solved-count = 已过关 { $count }/{ $total }
solved-and-helped = { $solved }，另有 { $count } 关借助帮助
your-best = 个人最佳：{ $length }
play-incomplete = 此关卡还无法游玩。{ $fault }
edit-level = 编辑关卡
fatal-dead-square = 第 { $number } 步造成死锁：该箱子再也无法到达目标。
fatal-frozen = 第 { $number } 步造成死锁：有箱子再也无法移动。
undo-deadlock = 撤销该步
hint-thinking = 正在寻找提示…
hint-next = 旗子标出了下一步。再按一次“提示”可自动走出，本关将记为借助帮助过关。
hint-lost = 当前局面已无解。再按一次“提示”可退回第 { $count } 步。
hint-never = 此关卡无解。
won = 恭喜过关！
won-all = 全部通关！
won-optimal = 已是最优解：没有步数更少的解法。
won-new-best = 刷新了个人最佳成绩。
won-best-time = 刷新了最短用时。
won-assisted = 部分走法由求解器完成，不计入个人最佳成绩。
won-pasted = 部分走法是粘贴或加载的，不计入个人最佳成绩。
go-on = 下一关
play-again = 再玩一次
games-meet = 此局面已与你的逆推会合，可得到解法：{ $length }。
solved-backwards = 逆推成功！正向走完需要 { $length }。
join = 完成
reverse-goal = 将箱子拉回带边框的格子。
reverse-wrong-side = 箱子已归位，但松鼠无法回到起始格。
reverse-sealed = 当前没有可拉动的箱子。请撤销。
mark-solved = 已过关
mark-with-help = 借助帮助过关
mark-begun = 进行中
best-results = 最佳成绩
best-moves = 最少步数
best-pushes = 最少推动
best-with-help = 借助帮助
best-time = 最短用时
snapshots = 快照
snapshots-help = 快照可保存当前局面，方便以后回到这里。
snapshot-name = 快照 { $number }
snapshot-title = 保存快照
snapshot-field = 名称
snapshot-set-aside = 之前的游戏记录
open-game = 加载“{ $name }”
delete-game = 删除“{ $name }”
reverse-length = 逆推：{ moves } · { $pulls } 次拉动
progress-file-name = 进度
progress-damaged = 进度文件已损坏
progress-damaged-detail = 已将其重命名为 { $path }，并新建了进度文件。如果导出过进度，请打开导出的文件，然后选择“将解法导入进度”。
progress-restored-detail = 已从最近的备份恢复进度。损坏的文件已另存为 { $path }。
progress-records-damaged = 部分进度无法读取
progress-records-damaged-detail = 已重置 { $count } 个关卡的进度。其他关卡不受影响。
progress-not-kept = 无法保存进度
progress-not-kept-detail = 程序会继续尝试保存。为防丢失，退出前请在“游玩”中选择“文件 › 导出进度”。原因：{ $cause }
progress-newer = 进度文件由更高版本的松鼠推箱子保存，不会被修改。要保留新的进度，退出前请在“游玩”中选择“文件 › 导出进度”。

## Notices

caution-broken-solutions = { $count ->
    [1] 第 { $first } 关有一个已保存的解法已失效。
   *[other] 有 { $count } 个已保存的解法已失效，第一个在第 { $first } 关。
}
caution-spare-targets = { $count ->
    [1] 第 { $first } 关的目标比箱子多，其他程序可能无法打开。
   *[other] 有 { $count } 个关卡的目标比箱子多，其他程序可能无法打开。第一个是第 { $first } 关。
}
caution-open-borders = { $count ->
    [1] 第 { $first } 关的外墙有缺口，其他程序可能无法打开。
   *[other] 有 { $count } 个关卡的外墙有缺口，其他程序可能无法打开。第一个是第 { $first } 关。
}
notice-saved = 已保存 { $name }
notice-quitting = 文件保存后即退出…
notice-exporting = 正在导出 { $name }…
notice-added = 已添加 { $count } 个关卡
notice-own-file = 已为你的关卡新建文件。内置关卡可在“文件”菜单中打开。
notice-no-author = 已添加关卡。其中 { $count } 个未注明作者，现署名为 { $author }，可在“关卡表格”中修改。
notice-reordered = 已重新排列关卡
notice-deleted = 已删除第 { $number } 关。可通过“撤销”恢复。
notice-deleted-many = 已删除 { $count } 个关卡。可通过“撤销”恢复。
notice-changed-level = 已切换到该更改所在的第 { $number } 关
notice-checked = 检查完毕：{ $solvable } 个有解，{ $unsolvable } 个无解，{ $other } 个未知或不完整
notice-copied-picture = 已复制图片
notice-copied-level = 已将关卡复制为文本
notice-copied-levels = 已复制 { $count } 个关卡
notice-copied-selection = 已复制选区
notice-copied-moves = 已复制走法
notice-copied-link = 已将关卡复制为链接
notice-copied-forum = 已将关卡复制为论坛文本
notice-copied-report = 已复制报告。请粘贴到发给设计者的消息中。
notice-paste-too-long = 文本过长，无法粘贴到此输入框。
notice-paste-cancelled = 关卡已更改，粘贴已取消。
notice-paste-in-design = 这不是完整的关卡。请切换到“设计”再粘贴。
notice-moves-need-game = 只能在正推时粘贴走法。
notice-stored = 已将解法保存到关卡中
notice-stored-many = { $count ->
    [0] 未找到优于已保存解法的结果
   *[other] 已保存 { $count } 个解法
}
notice-already-stored = 此解法已保存过
notice-variant-kept = 已保存为变体 { $number }。按 Shift+A 比较变体。
notice-idle-removed = 已移除未使用的格子。可通过“撤销”恢复。
notice-nothing-idle = 没有未使用的格子
notice-unfinished = 这些走法未能完成关卡
notice-illegal = 第 { $number } 步走不通，已在此处停止
notice-fix-faults = 关卡不完整，详情见右上角。
notice-back-at-start = 编辑只作用于初始局面，时间轴已回到开头。关卡未被修改。
notice-pick-a-cell = 请先选择一个格子，或指向格子后按快捷键
notice-reverse-needs-target = 请先放置至少一个目标，并为松鼠留出位置
notice-pull-needs-targets = 请先单击放置目标，然后再次选择“拉箱”。
notice-boxes-on-targets = 箱子已移到目标上。拖动箱子即可拉动。
notice-cannot-walk = 松鼠无法到达该处
notice-cannot-push = 无法将箱子推到该处
notice-cannot-pull = 无法将箱子拉到该处。松鼠身后需要有空格才能后退。
notice-progress-exported = 已将 { $count } 个推箱子关卡的进度保存为 { $name }
notice-progress-left-out = 有 { $count } 个关卡的游戏记录因 SOK 格式不支持而未导出，它们仍保留在进度中。
notice-taken-in = { $count ->
    [0] 此文件中没有可导入的解法或游戏记录
   *[other] 已导入 { $count } 个关卡的解法和游戏记录。未标明由你本人完成的解法记为借助帮助过关。
}
notice-no-other-unsolved = 没有其他未过关的关卡
notice-game-does-not-fit = 该游戏记录不适用于当前棋盘
notice-lost = 当前局面已无解。按“提示”可查看需要退回到哪一步。
notice-undecided = 未能在限定时间内找到解法，但仍可能有解。
notice-no-chinese-font = 未安装中文字体，界面仍将显示英文。请安装中文字体（如 Noto Sans CJK），然后重新启动松鼠推箱子。

## Dialogs

cancel = 取消
close = 关闭
open = 打开
save = 保存
replace = 替换
create = 创建
resize = 调整大小
apply = 应用
export = 导出…
error-at-line = 第 { $line } 行：{ $cause }
error-open = 无法打开 { $name }
error-save = 无法保存 { $name }
error-save-detail = { $cause }文件未被更改，你编辑的内容仍在窗口中。
error-saved-beside = 该文件已被其他程序修改，因此导出的内容已另存为 { $name }。
error-paste = 无法粘贴
error-edit-refused = 此编辑会使文件过大而无法打开
error-busy = 请稍候
error-busy-detail = 正在读写文件，请在完成后重试。
error-panic = 后台任务出错
error-panic-detail = 你编辑的内容不受影响。这是松鼠推箱子的程序错误：{ $cause }
error-recover = 无法读取恢复副本
error-no-recovery = 无法写入恢复副本，请经常保存
error-no-solution-to-draw = 未找到可绘制的解法。
error-chart-as-gif = 图表无法保存为 GIF。请保存为 PNG 或 SVG。
error-copy-picture = 无法复制图片
error-skin = 无法加载皮肤 { $name }
error-skin-gone = { $cause }该皮肤原位于 { $path }。已改用默认皮肤。
unsaved-title = 要保存对 { $name } 的更改吗？
unsaved-text = 如果不保存，更改将会丢失。
unsaved-discard = 不保存
lossy-title = 要将 { $name } 保存为 { $format } 吗？
lossy-foreign = 此文件由其他程序创建。保存时会重新排版，并使用 UTF-8 编码。
lossy-losses = 此格式无法保存全部内容：
lossy-save-as-ron = 另存为 RON…
lossy-write = 保存为 { $format }
changed-title = 磁盘上的 { $name } 可能已被更改
changed-text = 如果替换，在此窗口之外所做的更改将会丢失。
changed-save-as = 另存为…
replace-title = 要替换 { $name } 吗？
replace-text = 已存在同名文件。
recover-title = 要恢复未保存的内容吗？
recover-text = 松鼠推箱子上次关闭时，{ $name } 有未保存的更改。恢复副本的保存时间：{ $age }。
recover = 恢复
recover-discard = 丢弃
recover-later = 以后再说
age-minutes = { $count ->
    [0] 刚才
   *[other] { $count } 分钟前
}
age-hours = { $count } 小时前
age-days = { $count } 天前
kind-sokoban = 推箱子
kind-maze = 迷宫
kind-tiles = 滑块拼图
new-file-title = 新建文件
new-level-title = 新建关卡
new-sokoban-help = 在边缘之外绘制时，棋盘也会自动扩大。
resize-title = 调整棋盘大小
resize-help = 左上角保持不动。被裁掉的部分可通过“撤销”恢复。
resize-tiles-help = 滑块将重置为完成时的顺序。
review-title = 从图片导入关卡
review-add = 添加
review-picture = 图片
review-level = 识别结果
review-help = 如需更正，请在此选择一种物体，再单击格子：所有外观相似的格子都会变为“{ $meaning }”。按住 Shift 单击则只更改一格。
review-swap = 互换箱子与目标
review-whole = 显示整张图片
review-reading = 正在识别图片…
review-failed = { $cause }请拖动框选关卡后重试。
review-grid = 如果网格不准，请拖动网格的四角，或拖动框选关卡。
review-doubted = 请核对标出的 { $count } 个格子。
review-may-be-swapped = 请核对箱子与目标是否颠倒。
review-unsure = 识别结果不确定，请对照图片检查关卡。
signs-title = 这些符号代表什么？
signs-help = 这些符号有多种解读方式。预览显示的是第一个关卡。
signs-playable = { $kind }，可以游玩。
sign-meaning = { $sign } 的含义
sign-space = 空格
sign-wall = 墙
sign-floor = 地板
sign-squirrel = 松鼠或起点
sign-box = 箱子
sign-target = 目标或出口
sign-box-on-target = 目标上的箱子
sign-squirrel-on-target = 目标上的松鼠
goal-title = 目标局面
goal-help = 将滑块排成此局面。
goal-blank-last = 空格在最后
goal-blank-first = 空格在最前
goal-spiral = 螺旋
goal-own = 自定义…
goal-size = 目标局面必须与棋盘大小相同，即 { $width }×{ $height }。
goal-missed = 无法到达目标局面“{ $goal }”。
goal-own-missed = 无法到达本关的目标局面。
goal-reachable = 但可以到达“{ $goal }”。
goal-none-reachable = 各种标准目标局面均无法到达。
type-tiles-title = 输入滑块
type-tiles-help = 每行输入一排滑块，用 x 或 0 表示空格。按 Ctrl+Enter 应用。
type-tiles-field = 滑块
export-title = 导出图片
export-chart-title = 导出图表
export-trace-title = 导出搜索过程
export-progress-title = 导出进度
export-gif = GIF 动画
export-path = 包含解法路径
export-dark = 深色配色
export-caption = 包含标题和作者
export-cell-size = 自定义格子大小
export-pixels = 格子大小（像素）
export-pixels-unit = 像素
export-copy = 复制
export-sheet-title = 导出 { $count } 个关卡的图片
export-of-levels = 并排显示所选关卡，并标上序号。
export-of-screen = 当前显示的棋盘，包含标记及其图例。
export-of-wave = 按深度演示逐层扩展的过程。
export-of-moves = 逐步演示解法或你目前的走法。
generate-title = 生成关卡
generate = 生成
generate-within = 使用当前关卡的墙
generate-keep-placed = 保留其箱子和目标
generate-boxes = 箱子数
generate-min-pushes = 推动次数下限
generate-count = 关卡数
generate-seed = 随机种子
generate-help = 单击要保留的关卡。
generate-empty = 找到的关卡会陆续显示在这里。
generate-candidate = 候选 { $number }
generate-difficulty = 难度 { $score }
generate-pushes = 需要 { $amount }
generate-play = 游玩候选 { $number }
generate-keep = { $count ->
    [0] 保留
   *[other] 保留 { $count } 个关卡
}
trial-back = ‹ 全部候选
trial-keep = 保留此关卡
trial-solved = 已过关：{ $length }
trial-help = 方向键或 WASD 移动 · Z 撤销 · R 重新开始 · Esc 返回
choose-append = 追加关卡
append = 追加
append-none = 全不选
append-count = 已选 { $count } 个，共 { $total } 个
choose-reports = 添加测试报告
choose-save = 另存为
choose-skin = 添加皮肤（YASC 或 JSoko 格式）
filter-levels = 关卡文件
filter-skins = 皮肤
filter-reports = 测试报告
filter-all = 所有文件
waiting-for-dialog = 请在另一个窗口中选择文件。
use-own-dialog = 使用内置对话框
browser-up = 上级文件夹
browser-name = 文件名或路径
browser-empty = 此文件夹为空。
browser-formats = 扩展名决定格式：{ $extensions }。建议使用第一种。

## Playtests

tester-unnamed = 测试者 { $id }
playtest-nobody = 还没有测试者玩过这个棋盘。
playtest-solved-of = { $solved }/{ $testers } 人
playtest-solved-help = 尝试过本关的测试者中，有多少人独立过关。
playtest-attempts-help = 所有测试者的尝试次数。每次重新开始算一次新的尝试。
playtest-time-help = 已过关的测试者到首次过关为止的有效用时。
playtest-rating = 平均评分
playtest-harder = ▲ 顺序不当：测试者觉得本关比后面的关卡难得多。
playtest-easier = ▼ 顺序不当：测试者觉得本关比前面的关卡容易得多。
playtest-variant = 变体 { $number }：{ $testers } 人中有 { $solved } 人过关。
playtest-out-of-date = 已过期：{ $count } 位测试者玩的是本关的旧版本。
playtest-map = 显示导致死局的推动
legend-fatal = 推动的方向，以及它导致死局的次数
hover-fatal = 向{ $direction }推：{ $count } 次导致死局。
playtest-push = 从第 { $row } 行第 { $column } 列向{ $direction }
playtest-push-help = 在时间轴上显示一次尝试，并停在这次推动之前。
playtest-undecided = 有 { $count } 次推动未能在限制内判定，未计入。
playtest-no-fatal = 没有任何推动导致死局。
playtest-more = 显示更多（{ $count }）
attempt-solved = 已过关
attempt-unsolved = 未过关
attempt-help = 回放这次尝试（撤销 { $count } 次）。
attempt-unintended = 非预期解法，从第 { $number } 步起：{ $how }
reports-title = 测试报告
reports-help = 打开、拖入或粘贴测试者发来的报告。报告只保存在这台电脑上，不会写入关卡文件。
reports-add = 添加…
reports-foreign = 其他关卡集
reports-levels = { $count } 个关卡
reports-out-of-date = { $count } 个已过期
reports-remove-of = 移除 { $name } 的报告
reports-remove = 移除
reports-keep = 保留
notice-reports-added = 已添加 { $count } 份报告
notice-reports-repeated = { $count } 份报告此前已添加，不会重复计数
notice-reports-foreign = { $count } 份报告属于其他关卡集（“{ $name }”）。打开该关卡集即可查看。
error-open-reports = 无法读取 { $count } 份报告
error-reports-not-kept = 无法更新已保存的报告
error-export-report = 无法导出报告
report-title = 导出测试报告
report-file-name = { $name } 测试报告
report-nothing = 还没有可报告的内容。请先玩几个关卡。
report-contents = 这份报告供设计者参考，包含你在下列 { $count } 个关卡中的走法、撤销、重新开始和有效用时。
report-name = 你的名字（可选）
report-overall = 对关卡集的评论（可选）
report-comment = 评论
report-comment-on = 对 { $name } 的评论
report-rate = 给 { $name } 评 { $rating } 分

## Help

manual-title = 用户手册
rules-sokoban = 把所有箱子推到目标上。松鼠每次向上、下、左、右移动一格。它可以把一个箱子推到空地上，但不能拉箱子，也不能同时推两个。箱子再也无法到达目标时（例如被推进墙角）就形成了死锁，此时请撤销或重新开始。每移动一格计一步，推动了箱子的那一步同时计一次推动。
rules-maze = 从起点走到出口。松鼠每次向上、下、左、右移动一格，不能穿墙，也不能走出棋盘。
rules-tiles = 将滑块排成目标局面，通常是按顺序排列、空格在最后。每一步将一个滑块滑入空格。在所有排列中，只有一半能到达给定的目标局面。
keys-title = 键盘快捷键（{ $workspace }）
keys-on-board = 棋盘操作
keys-paint = 绘制
keys-paint-how = 拖动
keys-erase = 擦除
keys-erase-how = 右键拖动
keys-zoom = 缩放
keys-zoom-how = 滚轮
keys-pan = 平移
keys-pan-how = 中键拖动或 Ctrl+拖动
keys-cursor = 移动键盘光标
keys-cursor-how = 方向键
keys-walk = 移动、推箱或拉箱
keys-walk-how = 方向键或 WASD
keys-no-pull = 只走不拉
keys-no-pull-how = 按住 Shift

## Sentences whose English is in the code

fault-no-squirrel = 没有松鼠。
fault-several-squirrels = 有 { $count } 只松鼠，但关卡中只能有一只。
fault-no-box = 没有箱子。
fault-too-few-targets = 箱子（{ $boxes } 个）比目标（{ $targets } 个）多。
fault-crowded-cell = 同一格子中有不能重叠的物体。
fault-maze-starts = 迷宫必须恰好有一个起点，当前有 { $count } 个。
fault-maze-exits = 迷宫必须恰好有一个出口，当前有 { $count } 个。
fault-no-blank = 没有空格。
fault-several-blanks = 有 { $count } 个空格，但棋盘上只能有一个。
fault-repeated-tile = 滑块 { $tile } 出现了 { $count } 次。
fault-missing-tile = 缺少滑块 { $tile }。
fault-tile-too-high = 滑块 { $tile } 超出范围：此棋盘的最大编号为 { $highest }。
fault-tiles-size = 滑块拼图的大小必须在 2×2 到 5×5 之间，当前为 { $width }×{ $height }。
fault-too-large = 棋盘每边最多 1024 格，当前为 { $width }×{ $height }。
fault-other-game = 第 { $line } 行：此关卡属于不支持的游戏（{ $game }）。
fault-bad-cell = 第 { $line } 行：“{ $text }”不是此棋盘的有效符号。
fault-row-length = 第 { $line } 行：此行有 { $found } 格，而其他行有 { $expected } 格。
fault-wrong-size = 第 { $line } 行：声明的大小为 { $rows } 行 { $columns } 列，但棋盘实际为 { $height } 行 { $width } 列。
fault-outside-maze = 第 { $line } 行：指定的位置（第 { $row } 行，第 { $column } 列）在迷宫之外。
fault-tile-count = 第 { $line } 行：写在一行中的 { $count } 个滑块无法组成正方形棋盘。请每排各写一行。
fault-bad-goal = 目标局面必须与棋盘大小相同，且每个滑块和空格各出现一次。
fault-incomplete = 第 { $line } 行：棋盘为空或不完整。

proof-exhausted = 已尝试所有可能通向目标的局面。
proof-stuck-box = 有箱子永远无法到达目标。
proof-in-wall = 起点或出口是墙。
proof-no-path = 没有从起点通往出口的路径。
proof-parity = 奇偶性不符：还原棋盘所需的交换次数（{ $swaps }）与空格到其目标位置的距离（{ $distance }）必须同为奇数或同为偶数。

cause-not-found = 文件或文件夹不存在。
cause-not-permitted = 没有权限，或者文件或其所在文件夹为只读。
cause-disk-full = 磁盘已满。
cause-system = 系统错误：{ $reason }。
cause-file-too-large = 文件超过了 64 MiB 的上限。
cause-too-many-levels = 关卡数超过了 200,000 个的上限。
cause-too-much-content = 关卡展开后将超过 64 MiB 的上限。
cause-board-too-large = 棋盘超过了每边 1024 格的上限。
cause-nested-too-deep = 分组嵌套的层数超过了上限。
cause-out-of-memory = 读取此文件所需的内存超过了上限。
cause-not-text = 这不是文本文件。如果它是 UTF-16 文本，请带字节顺序标记（BOM）重新保存，或保存为 UTF-8。
cause-not-image = 这不是 PNG、JPEG、BMP、GIF 或 WebP 图片。
cause-image-too-large = 图片为 { $width }×{ $height } 像素，超过了每边 16384 像素或总计 4000 万像素的上限。
cause-broken-image = 无法解码图片：{ $detail }。
cause-no-level-in-image = 图片中未找到关卡。图中的关卡必须完整、摆正且四周有墙。
cause-image-timed-out = 已达时间上限，图片未能识别完。
cause-unknown-encoding = 未知编码“{ $name }”。
cause-no-level = 未找到关卡。
cause-too-many-signs = 未找到关卡。使用超过 12 种不同符号的行不会被读取。
cause-newer-version = 文件的格式版本为 { $version }，需要更高版本的松鼠推箱子。
cause-broken-ron = RON 无效：{ $detail }。
cause-broken-xml = XML 无效：{ $detail }。
cause-xsb-or-squirrel-map = 这可能是 XSB，也可能是没有箱子的松鼠地图，两者中“.”和“*”的含义不同。如果是 XSB，请添加一行“Title:”；如果是地图，请添加一行高度和宽度。
cause-unknown-signs = 棋盘使用的符号 { $listed } 有多种解读方式。请指定各符号在 XSB 中的含义。
cause-unplayable-signs = 未找到关卡：这些行使用了符号 { $listed }，但无论如何解读都不是完整的关卡。
cause-bad-signs = “{ $text }”不符合“符号=含义”的格式。请写成 1=#,0=- 的形式，每个等号后为一个 XSB 符号。
cause-bad-move = “{ $text }”不是有效的走法：走法只能使用字母 l、u、r、d。
cause-bad-run-length = 游程编码无效：重复次数后缺少内容，或括号不匹配。
cause-bad-tile = “{ $text }”不是有效的滑块。
cause-tile-row-length = 此行有 { $found } 个滑块，而其他行有 { $expected } 个。
cause-tile-count = 写在一行中的 { $count } 个滑块无法组成正方形棋盘。请每排各写一行。
cause-nothing-to-write = 所有关卡都无法以此格式保存。请使用 .ron 格式。
cause-not-report = 这不是测试报告。请向测试者索取网页生成的文件或文本。
cause-report-too-large = 报告超过了 8 MiB 的上限。
cause-report-cut-short = 报告不完整。请复制全部内容，直到最后一个花括号。
cause-broken-report = 报告无效：{ $detail }
cause-bad-report-board = 报告无效：第 { $level } 关的棋盘无法游玩。
cause-bad-rating = 报告无效：第 { $level } 关的评分不在 1 到 5 之间。
cause-bad-time = 报告无效：第 { $level } 关第 { $attempt } 次尝试的用时为负数或超过一年。
cause-illegal-move = 报告无效：第 { $level } 关第 { $attempt } 次尝试的第 { $number } 步无法走出。

read-bytes-replaced = 第 { $line } 行：已替换无效的 { $encoding } 字节（共 { $count } 处）。
read-encoding-guessed = 推测文件的编码为 { $encoding }。如果标题显示为乱码，请使用“文件 › 以指定编码重新打开”。
read-board-in-comment = 第 { $line } 行：此棋盘位于注释中，已作为备注而非关卡读取。
read-corners-assumed = 第 { $line } 行：迷宫没有起点和出口，已分别使用左上角和右下角的格子。
read-goal-of-one = 第 { $line } 行：此棋盘仅被读作其上方那一个棋盘的目标局面。
read-signs-inferred = 棋盘使用了自定义符号，已按 { $signs } 读取。
read-size-ignored = 第 { $line } 行：已忽略声明的大小，因为棋盘实际为 { $height } 行 { $width } 列。

loss-variants = 不会保存 { $count } 个变体。
loss-other-kinds = 不会保存 { $count } 个迷宫或滑块拼图。
loss-unreadable-levels = 不会保存 { $count } 个无法读取的关卡。
loss-no-exercise-form = 不会保存 { $count } 个无法用纯文本表示的关卡。
loss-solutions = 不会保存关卡中的 { $count } 个解法。
loss-titles = 不会保存 { $count } 个标题。
loss-authors = 不会保存 { $count } 项作者信息。
loss-notes = 不会保存 { $count } 条备注。
loss-keys = 不会保存 { $count } 个元数据字段（如日期）。
loss-hidden-things = 不会保存与墙或箱子同处一格的物体，涉及 { $count } 个关卡。
loss-repeated-titles = 有 { $count } 个重复的标题将加上关卡序号。
loss-control-characters = 控制字符将被替换，涉及 { $count } 段文本。

reason-dead-square = 此箱子位于死格，永远无法到达目标。
reason-frozen = 这些箱子形成了冻结死锁：全都无法移动，且并非都在目标上。
reason-out-of-reach = 松鼠无法到达推动此箱子所需的那一侧。
reason-too-few-targets = 这 { $boxes } 个箱子只能到达 { $targets } 个目标。
reason-in-each-others-way = 这些箱子互相阻挡。

hard-obvious = 按直觉推动即可过关。
hard-traps = 按直觉推动会落入陷阱：模拟玩家大约需要尝试 { $tries } 次。
hard-needs-plan = 模拟玩家仅靠试错很少能过关。
hard-away = { $basis ->
    [shortest] 在一个最优解法中，箱子先朝远离目标的方向移动（{ $count } 次）。
   *[found] 在找到的解法中，箱子先朝远离目标的方向移动（{ $count } 次）。
}
hard-off-target = { $basis ->
    [shortest] 在一个最优解法中，已归位的箱子被推出目标（{ $count } 次）。
   *[found] 在找到的解法中，已归位的箱子被推出目标（{ $count } 次）。
}
hard-walks = { $basis ->
    [shortest] 在一个最优解法中，松鼠每次推动都要走很远。
   *[found] 在找到的解法中，松鼠每次推动都要走很远。
}

generator-too-many-kept = 房间中已有 { $kept } 个箱子或目标，多于要求的 { $boxes } 个。
generator-no-level-with-kept = 未找到符合现有箱子和目标位置的关卡。请移动其中一个，或只保留墙。
generator-no-boxes = 关卡至少需要一个箱子。
generator-too-small = 房间只有 { $floor } 格地板，放不下 { $boxes } 个箱子及其目标和松鼠。
generator-too-large = 房间过大：生成器最多支持 { $most } 格地板，每边最多 { $side } 格。
generator-no-level = 未找到 { $boxes } 个箱子起初都不在目标上的关卡。请扩大房间或减少箱子。
generator-too-few-pushes = 未找到更多至少需要推动 { $wanted } 次的关卡（最接近的需要 { $best } 次）。请降低“推动次数下限”、扩大房间或增加箱子。
generator-no-more-levels = 只找到 { $made } 个不同的关卡。请扩大房间或更改箱子数。
generator-out-of-memory = 生成关卡所需的内存超过了上限。
generator-stopped = 已停止生成关卡。

skin-size = 此图片不是有效的皮肤：{ $width }×{ $height } 像素无法划分为 4 到 7 列、至少 4 行、边长 8 到 512 像素的正方形图块。
skin-content = 此图片不是有效的皮肤：第一行图块必须是地板、松鼠和箱子，第二行是它们在目标上的样子，随后是两行墙。

picture-no-board = 此关卡没有可绘制的棋盘。
picture-too-large = 图片将达到 { $width }×{ $height } 像素，超过了每边 { $most } 像素的上限。请缩小格子或减少关卡。
picture-illegal-moves = 这些走法无法在此关卡中执行。
picture-stopped = 已达时间上限，图片未能绘制完。
picture-out-of-memory = 图片所需的内存超过了上限。
