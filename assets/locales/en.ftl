# The window's words in English. Faults, file errors and reasons take their English from the code, which the
# command line shares; a translation adds them under the names that src/i18n/tests.rs lists.

app-name = Songshu
untitled = Untitled
about-text = A level editor and solver for Sokoban, mazes and sliding tiles. "Songshu" is Chinese for squirrel. Free software under the MIT licence. Its fonts and libraries are credited under Help › Licences.

## Workspaces and menus

workspace-design = Design
workspace-play = Play
workspace-learn = Learn
welcome = Welcome to Songshu
welcome-close = Close the welcome
welcome-design = Design a level
welcome-design-detail = Start with an empty room
welcome-play = Play the levels
welcome-play-detail = Push every box onto a target
welcome-learn = Learn about search
welcome-learn-detail = See how a solver works
menu-file = File
menu-edit = Edit
menu-tools = Tools
menu-level = Level
menu-solve = Solve
menu-timeline = Timeline
menu-game = Game
menu-search = Search
menu-view = View
menu-help = Help
skin-own = Default
format-text = Plain text
system-default = System default
theme-light = Light
theme-dark = Dark
palette-hint = Type a command
palette-nothing = No matching commands.
palette-choice = { $command }: { $choice }
palette-elsewhere = in { $workspace }

## Commands, and the help in their tooltips

command-new = New file…
command-open = Open…
command-open-recent = Open recent
command-open-built-in = Open built-in levels
command-append = Append levels from file…
command-reopen = Reopen with encoding
command-save = Save
command-save-as = Save as…
command-export-picture = Export picture…
command-export-trace = Export trace…
help-export-trace = Saves every step of this search as a CSV table.
command-import-solutions = Import solutions as progress
command-export-progress = Export progress…
command-add-reports = Add playtest reports…
command-show-reports = Playtest reports…
command-export-report = Export playtest report…
command-quit = Quit

command-undo = Undo
command-redo = Redo
command-cut = Cut
command-copy = Copy
command-copy-as = Copy level as
shared-link = SokoPlayer link
shared-forum = Forum text
command-copy-picture = Copy as picture
command-paste = Paste
command-delete = Delete
command-select-all = Select all
command-rotate-clockwise = Rotate clockwise
command-rotate-anticlockwise = Rotate anticlockwise
command-flip-horizontally = Flip horizontally
command-flip-vertically = Flip vertically
command-insert-row = Insert row
command-insert-column = Insert column
command-delete-row = Delete row
command-delete-column = Delete column

command-wall = Wall
command-squirrel = Squirrel
command-box = Box
command-target = Target
command-erase = Erase
command-select = Select
command-pull = Pull boxes
help-pull = Drag a box to pull it away from its target. A level made this way is always solvable.
command-reverse-play = Pull boxes, starting on the targets
command-freehand = Freehand
command-line = Line
command-rectangle = Rectangle
command-filled-rectangle = Filled rectangle
command-fill = Flood fill
command-mirror-left-right = Mirror left and right
command-mirror-top-bottom = Mirror top and bottom
command-cursor = Keyboard cursor
command-press-at-cursor = Use tool at cursor

command-new-level = New level…
command-generate = Generate levels…
command-duplicate-level = Duplicate level
command-delete-level = Delete level
command-move-level-up = Move level up
command-move-level-down = Move level down
command-details = Rename level
command-resize = Resize…
command-tidy = Clean up walls
command-remove-unused = Remove unused cells
command-randomise = Random maze or shuffle
command-type-tiles = Enter tiles…
command-type-goal = Enter goal…
command-boxes-to-targets = Move boxes onto targets
command-set-start = Set as starting position
command-keep-variant = Save as variant
command-show-variants = Compare variants…
command-show-table = Level table
command-find-duplicates = Find duplicates
command-select-repeats = Select exact duplicates
command-set-author = Set author of selected levels…
command-renumber = Renumber selected levels…
command-move-levels = Move selected levels…
command-export-levels = Export levels…

command-solve = Solve
command-solve-auto = Solve automatically
command-stop = Stop
command-switch-count = Switch between moves and pushes
command-check-all = Check all
help-check-all = Solves and rates every level.
command-check-and-store = Solve all and store solutions
command-optimise-moves = Optimise moves
command-optimise-pushes = Optimise pushes
command-optimise-box-lines = Optimise box lines
command-set-range-start = Set range start
command-set-range-end = Set range end
command-clear-range = Clear range
command-store-solution = Store solution
command-intend-solution = Mark solution as intended
help-intend-solution = Songshu then looks for unintended solutions after each edit.
command-suggest = Suggest edits
help-suggest = Searches for up to three edits that improve the level.
command-lock-cells = Lock cells
help-lock-cells = Suggestions leave locked cells as they are.
command-unlock-cells = Unlock all cells
command-keep-symmetry = Keep symmetry in suggestions
command-play-culprits = Play marked boxes only
help-play-culprits = Takes the other boxes away, so that you can see why there is no solution.
command-count-solutions = Count solutions
help-count-solutions = Counts the solutions with the fewest pushes, and lists those that differ most.
command-copy-moves = Copy moves

command-first = Go to start
command-back = Step back
command-play-pause = Play or pause
command-forward = Step forward
command-last = Go to end
command-previous-box = Previous box
command-next-box = Next box

command-undo-move = Undo move
command-undo-push = Undo push
command-redo-push = Redo push
command-restart = Restart
command-hint = Hint
help-hint = Shows the next step. It counts as help only if you press Hint again to play it.
command-finish-level = Finish for me (counts as help)
command-play-backwards = Play backwards
help-play-backwards = Start from the solved position, and pull the boxes back to where they begin.
command-take-snapshot = Save snapshot…
command-show-snapshots = Snapshots and best results
command-go-on = Continue after a win
command-next-unsolved = Next unsolved
command-warn-about-deadlocks = Warn about deadlocks

command-step = Step through the search
command-show-wave = Show search wave
command-compare = Compare searches
command-open-lesson = Lesson

command-design = Switch to Design
command-play = Switch to or from Play
command-learn = Switch to Learn
command-previous-level = Previous level
command-next-level = Next level
command-find-level = Find level
command-zoom-in = Zoom in
command-zoom-out = Zoom out
command-fit = Zoom to fit
command-show-levels = Level list
command-show-path = Show solution path
command-overlay = Overlay
command-live-verdict = Check while editing
command-hide-spoilers = Hide spoilers
command-skin = Skin
command-add-skin = Add skin…
command-theme = Theme
command-language = Language

command-palette = Command palette…
command-rules = Rules
command-manual = Manual
command-keys = Keyboard shortcuts
command-licences = Licences
command-about = About Songshu

maze-start = Start
maze-exit = Exit
maze-random = Random maze
tiles-shuffle = Shuffle
tool-pull = Pull
tool-backwards = Backwards
tool-shape = Shape
tool-shape-help = Lines, rectangles, flood fill and mirrored drawing
tool-random = Random
tool-type-tiles = Enter…

## Counts

moves = { $count ->
    [one] 1 move
   *[other] { $count } moves
}
pushes = { $count ->
    [one] 1 push
   *[other] { $count } pushes
}
needs-moves = Needs at least { moves }.
needs-pushes = Needs at least { pushes }.
needs-at-least = Needs at least { $amount }.
width = Width
height = Height
increase = { $name }: increase
decrease = { $name }: decrease
progress = Progress
board = Board
searching = Searching…

## The status bar

status-cell = row { $row }, column { $column }
status-things = { $boxes ->
    [one] 1 box
   *[other] { $boxes } boxes
} · { $targets ->
    [one] 1 target
   *[other] { $targets } targets
}
status-working = working…
status-unsaved = unsaved
status-saved = saved
advice-paint = Drag to paint · right-drag to erase · drag a piece to move it · scroll to zoom
advice-select = Drag to select · drag the selection or a piece to move it
advice-replay = The board shows a later move · Home returns to the start for editing
advice-wall-map = Point at a cell to see the result · click to add or remove a wall
advice-elsewhere = Click a box or a target, then click an empty cell to move it there · Esc deselects
advice-suggestion = Click to apply these edits · + marks what is added, − what is taken away
advice-lock = Click or drag to lock cells · click a locked cell to unlock it · Esc finishes
advice-stamp = Click to place · Ctrl+R rotates · Esc cancels
advice-cursor = Arrows move the cursor · Enter uses the tool · Delete erases · K turns the cursor off
advice-cursor-drag = Move the cursor and press Enter again · Esc cancels
advice-tiles = Drag one tile onto another to swap them
advice-trace = N or → expands the next state · ← steps back · Space plays or pauses
advice-wave = Drag the slider to change the depth · Space plays or pauses
advice-compare = Tick searches on the right to add them · click a column heading to chart it
advice-play = Arrows or WASD move · click to walk · drag a box to push it · Z undoes · R restarts
advice-play-maze = Arrows or WASD move · click to walk · Z undoes · R restarts
advice-play-tiles = Click a tile to slide it, or use the arrows · Z undoes · R restarts
advice-held = Click a highlighted cell to move the box there · Esc cancels
advice-reverse = Drag a box to pull it · or walk away from it with the arrows · hold Shift to walk without pulling
advice-table = Click a heading to sort · Shift or Ctrl selects several · drag to reorder · double-click to open

## The list and the table of levels

levels = Your levels
search-levels = { $count ->
    [one] Search 1 level
   *[other] Search { $count } levels
}
no-level-matches = No matching levels.
stop-checking = Stop ({ $done } of { $total })
list-draft = Incomplete
column-number = No.
column-title = Title
column-author = Author
column-size = Size
column-boxes = Boxes
column-verdict = Status
column-pushes = Pushes
column-moves = Moves
column-difficulty = Difficulty
column-testers = Testers
column-solved = Solved
column-attempts = Attempts
column-median-time = Median time
column-solutions = Solutions
show-all = All levels
show-solvable = Solvable
show-unsolvable = Incomplete or unsolvable
show-undecided = Unknown
show-nothing-stored = No stored solution
show-duplicates = Duplicates
table-open = Table
table-close = ‹ Board
table-filter = Show
table-sort-by = Sort by { $column }
table-keep-order = Apply this order
table-keep-order-help = Reorders the levels in the file to match the table.
table-same-as = Same as { $number }
table-similar-to = Similar to { $number }
table-draft = Incomplete
table-out-of-order = Out of order
table-out-of-date = Out of date
table-selected = { $count } selected
table-solve = Solve and store
table-author = Author…
table-renumber = Renumber…
table-move = Move…
table-sheet = Picture…
author-title = { $count ->
    [one] Author of 1 level
   *[other] Author of { $count } levels
}
renumber-title = { $count ->
    [one] Renumber 1 level
   *[other] Renumber { $count } levels
}
move-title = { $count ->
    [one] Move 1 level
   *[other] Move { $count } levels
}
renumber-first = First number
renumber-help = # stands for the number and * for the old title. Example: { $example }
move-to = To position

## The result card

verdict-solvable = Solvable
verdict-hidden-detail = Spoilers are hidden.
verdict-already = Already solved
verdict-already-detail = The starting position is solved, so no moves are needed.
verdict-unsolvable = No solution
verdict-searching = Searching…
verdict-undecided = Unknown
verdict-undecided-detail = The search ended early: { $reason }. There may still be a solution.
verdict-unasked = Not checked
verdict-unasked-detail = Check while editing is off. Press F5 to solve.
verdict-faulty = Incomplete
verdict-narrowing = searching…
verdict-unproved = not proved
verdict-result = { $name }:{ " " }
verdict-two-solutions = These are two different solutions.
optimal = optimal
not-proved-optimal = not proved optimal
optimal-help = It is proved that no solution is shorter by this count.
range-help = The upper number is the best solution found. No solution is shorter than the lower number, if one is shown.
pull-title = Ready to pull
pull-detail = Drag a box away from its target. Every position that you reach is solvable.
count-pushes = pushes
count-moves = moves
last-edit = Last edit: { $change }
edit-now-unsolvable = now unsolvable
edit-still-unsolvable = still unsolvable
edit-now-solvable = now solvable
edit-still-solvable = still solvable
edit-both = { $pushes }, { $moves }
edit-same = no change in { $name }
edit-unknown = change in { $name } unknown
effect-same = no change
effect-no-more-pushes = not longer in pushes
effect-no-more-moves = not longer in moves
effect-no-fewer-pushes = not shorter in pushes
effect-no-fewer-moves = not shorter in moves
effect-at-least-more = at least { $amount } longer
effect-at-least-fewer = at least { $amount } shorter
preparing-tables = Building tables for first use: { $percent }%
states-so-far = States so far: { $count }
stop-time = time limit reached
stop-memory = memory limit reached
stop-gave-up = the search gave up
stop-too-large = the level is too large
stop-cancelled = cancelled
warning-walled-off = The squirrel cannot reach the cells marked “!”.
warning-spare-targets = Warning: more targets than boxes
warning-open-border = Warning: gap in the outer wall
warning-spare-and-open = Warning: extra targets, gap in wall
warning-unfillable = { $count ->
    [one] The marked target can never be filled, unless a box starts on a target.
   *[other] The { $count } marked targets can never all be filled, unless a box starts on a target.
}
warning-in-wall = The start or the exit is inside a wall.
culprits = { $count ->
    [one] The marked box cannot reach a target, even alone.
   *[other] These { $count } boxes are deadlocked together, even without the other boxes. Each of them is part of the deadlock.
}
culprits-unproved = The marked boxes are deadlocked, even without the other boxes. The deadlock may involve only some of them.
targets-anywhere = { $count ->
    [one] The marked target cannot be filled, wherever the boxes start.
   *[other] The { $count } marked targets cannot all be filled, wherever the boxes start.
}
targets-from-here = { $count ->
    [one] No box can reach the marked target.
   *[other] The { $count } marked targets cannot all be filled from this starting position.
}
parity-repair = Swap any two tiles to make it solvable.

## The Solve tab

tab-solve = Solve
tab-analyse = Analyse
tab-suggest = Suggest
tab-level = Details
tab-playtest = Playtest
find = Find
method = Method
objective-moves = Fewest moves
objective-pushes = Fewest pushes
objective-moves-pushes = Fewest moves, then pushes
objective-pushes-moves = Fewest pushes, then moves
objective-any = Any solution
method-bfs = Breadth-first
method-auto = Automatic
method-dfs = Depth-first
method-a-star = A*
method-bidirectional = Bidirectional
automatic-state-sokoban = The automatic method counts box positions rather than single moves, so it can show fewer states than the solution has moves.
automatic-state-maze = For a maze, the automatic method is breadth-first search, and a state is a cell.
automatic-state-tiles = The automatic method keeps no visited set, so it counts a position each time it is reached.
algorithm-bfs = breadth-first search
algorithm-dfs = depth-first search
algorithm-a-star = A* search
algorithm-bidirectional = bidirectional search
algorithm-one-box = one-box search
algorithm-greedy = greedy search
algorithm-fess = feature-space search
algorithm-ida-star = IDA* search
algorithm-row-by-row = row-by-row method
solve-help = Solve runs this search, draws its solution and shows its statistics here.
bfs-hopeless = Breadth-first search could not finish within the limits, so Solve switched to the automatic method.
result-unsolvable = Proved unsolvable
result-stopped = Search ended: { $reason }
promising = Best position so far
stretch = Optimise the range { $first }–{ $last } for
stretch-moves = Moves
stretch-pushes = Pushes
box-line-count = { $count ->
    [one] 1 box line
   *[other] { $count } box lines
}
shortening = Optimising { $before }; now { $after }…
shortened = Optimised from { $before } to { $after }.
shortened-nothing = Found nothing shorter than { $before }.
limits = Limits
time-limit = Time in seconds (0: none)
memory-limit = Memory in MiB

## Statistics

statistics = Statistics
expanded = States expanded
expanded-help = States that were taken from the frontier, and had each of their moves tried.
generated = States generated
generated-help = The results of all the moves that were tried, including duplicates and pruned states.
duplicates = Duplicates skipped
duplicates-help = Moves that led to a state that was already visited.
pruned = Pruned
pruned-help = Moves that were dropped because they cannot lead to a solution. In Sokoban, a push onto a dead square is one. Mazes and tiles have none.
frontier = Frontier / largest
frontier-help = States that are waiting to be expanded: now, and the most at any time.
largest-frontier = Largest frontier
largest-frontier-help = The most states that were waiting to be expanded at one time.
depth = Greatest depth
depth-help = How far from the start the search has reached.
memory = Memory
memory-help = The memory that the search used for its states.
time = Time
time-help = How long the search ran. Very short times vary from run to run.
plot = New states at each depth
plot-depth = Depth { $depth }: { $count } new

## The Analyse tab

overlay-none = No overlay
overlay-what-if = What if I change a wall?
overlay-elsewhere = What if I move a box or target?
overlay-dead-squares = Dead squares
overlay-dead-ends = Filled dead ends
overlay-idle = Unused cells
overlay-crossings = Visits to each cell
overlay-distances = Distance from the start
about-overlay-none = Nothing is drawn over the board.
about-overlay-what-if = The effect of adding or removing one wall. Unmarked cells have no known effect. Click to apply.
about-overlay-elsewhere = Click a box or a target to see the effect of moving it. Unmarked cells have no known effect. Click one to apply.
about-overlay-dead-squares = Cells that a box must never be pushed onto.
about-overlay-dead-ends = Cells that the search treats as walls.
about-overlay-idle = Cells that the solution does not need.
about-overlay-crossings = How often the squirrel visits each cell in the solution.
about-overlay-distances = The fewest moves to each cell.
overlay-nothing = None on this board.
overlay-needs-level = Complete the level first.
overlay-needs-solution = This needs a solvable level.
map-tally = { $decided } of { $cells } cells checked, { $exact } exact
map-prefers-pushes = For exact figures sooner, set Find to Fewest pushes on the Solve tab.
legend-by-pushes = Change in pushes
legend-by-moves = Change in moves
legend-breaks = Breaks the intended solution
legend-at-least = At least this change
legend-unsolvable = Makes it unsolvable
legend-unknown = Not known yet
legend-repairs = Makes it solvable
legend-dead = A box here can never reach a target
legend-dead-end = Filled dead end
legend-unused = Unused floor
legend-idle-box = Box that never moves
legend-idle-wall = Unused wall
legend-needed-wall = Blocks a shortcut
hover-with-wall = With a wall here: { $outcome }
hover-without-wall = Without this wall: { $outcome }
hover-with-box = With the box here: { $outcome }
hover-with-target = With the target here: { $outcome }
hover-changed = { $amount } ({ $change })
hover-solvable = solvable in { $amount }
hover-unsolvable = no solution
hover-unknown = not known yet
hover-breaks = { $outcome }; breaks the intended solution
hover-locked = Locked against suggestions
hover-distance = { moves } from the start
hover-crossed = { $count ->
    [one] Visited once
   *[other] Visited { $count } times
}
the-solution = Solution
difficulty-score = { $score } of 100
difficulty-help = How many attempts in 100 are expected to fail. It is useful for ordering levels, and rough for large ones.
box-lines = Box lines
box-lines-help = Runs of pushes of one box in one direction.
box-changes = Box changes
box-changes-help = How often the squirrel switches to another box.
counting = Counting…
only-solution = 1 solution with { $pushes }: it is unique.
other-solutions = { $count } solutions with { $pushes }.
other-solutions-at-least = Solutions with { $pushes }: at least { $count }.
solutions-uncounted = 1 solution with { $pushes } was found before the limit.
example-first = Reference solution
example-targets = { $count ->
    [one] 1 box ends on another target
   *[other] { $count } boxes end on other targets
}
example-order = Targets filled in another order
example-paths = { $count ->
    [one] 1 box takes another path
   *[other] { $count } boxes take other paths
}
intended-heading = Unintended solutions (intended: { $amount })
intended-broken = The pushes of the intended solution can no longer be made.
intended-checking = Checking the intended solution…
intended-enforce = Suggest edits that block them
notice-intended-mended = The intended solution was adjusted to this edit.
notice-intended-broken = This edit breaks the intended solution.
aim-longer = Longer
aim-harder = Harder
aim-enforce = Enforce
aim-repair = Repair
about-aim-longer = Finds up to three edits after which the level needs more pushes. Point at a suggestion to preview it, and click to apply it.
about-aim-harder = Finds up to three edits that raise the difficulty. Point at a suggestion to preview it, and click to apply it.
about-aim-enforce = Finds the fewest edits that block the unintended solutions and keep your intended one.
about-aim-repair = Finds the smallest edits that give the level a solution.
suggest-searching = Searching…
suggest-locking = Click or drag on the board to lock or unlock cells.
suggestion-name = Suggestion { $number }: { $text }
suggestion-keep = Keep suggestion { $number } as a variant
closure-proved = No shortcut left
closure-unproved = No shortcut found
closure-partly = Unused box remains
notice-suggestion-applied = Suggestion applied. Undo brings the list back.
edits-add-walls = { $count ->
    [one] +1 wall
   *[other] +{ $count } walls
}
edits-remove-walls = { $count ->
    [one] −1 wall
   *[other] −{ $count } walls
}
edits-move-boxes = { $count ->
    [one] move 1 box
   *[other] move { $count } boxes
}
edits-move-targets = { $count ->
    [one] move 1 target
   *[other] move { $count } targets
}
edits-move-squirrel = move squirrel
culprits-trial = The other boxes are gone, and there is still no solution. { $reason }
shortcut-fewer = Fewer pushes
shortcut-idle = An unused box
shortcut-order = Another target order
shortcut-ruled-out = impossible
shortcut-looking = searching…
shortcut-not-found = none found
show-shortcut = Show unintended solution: { $name }
shortcut-help = Shows it on the timeline, where it leaves the intended solution.
shortcut-shown = The solutions differ at the flagged box. Blue arrows show its intended path.

## The Details tab, and variants

title = Title
author = Author
notes = Notes
notes-may-spoil = Notes (may contain hints)
collection = Collection
collection-title = Collection title
collection-author = Collection author
collection-notes = Collection notes
text-too-long = This text is too long to edit here. It is saved in full.
stored-solutions = Stored solutions
solution-name = Solution { $number }
solution-reverse = Reverse play
name-of-solution = Name of solution { $number }
show-solution = Show solution { $number }
intend-solution = Mark solution { $number } as intended
delete-solution = Delete solution { $number }
stored-solves = Valid: { $length }
stored-unfinished = Unfinished: { $length }
stored-illegal = Invalid: move { $number } is blocked
stored-unplayable = Cannot be checked until the level is complete
variants-title = Variants
variants-count = Variants: { $count }
variants-none = There are no variants yet. Choose Level › Save as variant to keep a copy of the board.
variants-help = Outlined cells differ from the current board. Restoring a variant saves the current board as one too.
variant-now = Current
variant-name = Variant { $number }
variant-differing = Changed cells
variant-restore = Restore variant { $number }
variant-delete = Delete variant { $number }

## The timeline

timeline = Timeline
speed = Speed
move-list = Move list
move-list-help = Pushes are in capitals. Click a move to go there, or Shift+click to select a range to optimise.
move-list-groups-help = Each group pushes the box with that number. Pushes are in capitals. Click a move to go there, or Shift+click to select a range to optimise.
move-list-tiles-help = The letters move the blank. Click one to go there.
dock-move = Move { $index } of { $count }
dock-depth = Depth { $index } of { $count }
dock-step = Step { $index } of { $count }
dock-fewest-both = Fewest pushes and moves
dock-best-found = Best found
dock-not-best = Longer solution
dock-alternative = Alternative { $number }
dock-shortcut = Unintended solution
dock-played = Your solution
dock-attempt = Attempt { $number } by { $name }
dock-pasted = Pasted moves
dock-solve-first = Click Solve to see the solution and step through it.
dock-pick-attempt = Click an attempt to replay it.
dock-no-solution-yet = Once the level is solvable, its solution appears here.
dock-new-states = New states at this depth: { $count }
dock-new-states-cut = New states at this depth: { $count } (the search reached a limit)

## Learn

teaching-stepper = Step by step
teaching-wave = Search wave
teaching-comparison = Compare
lessons = Lessons
lesson-number = Lesson { $number } of { $total }
lesson-next = Next lesson
lesson-next-short = Next ›
lesson-previous = Previous lesson
lesson-breadth-first = Breadth-first search
about-lesson-breadth-first = A state is one position of the puzzle. The search takes the oldest state from a queue, and queues each new state that is one move away. Near states come out first, so the first path to the exit is the shortest. Click Next state to follow it.
lesson-wave = The search wave
about-lesson-wave = The depth of a state is its number of moves from the start. Breadth-first search finishes each depth before the next, so it spreads through the maze like a wave. Drag the slider to change the depth.
lesson-visited-set = The visited set
about-lesson-visited-set = The visited set remembers each state, so none is queued twice. Without it the search walks back and forth, and expands thousands of states in a room of 35 cells. The answer is the same.
lesson-dead-ends = Dead-end filling
about-lesson-dead-ends = An empty dead end is never part of a shortest solution, so it can be filled with walls before the search begins. Otherwise the squirrel explores every tunnel again after each push. Choose Search wave to see what is filled.
lesson-depth-first = Depth-first search
about-lesson-depth-first = Depth-first search takes the newest state instead of the oldest, and follows one path as far as it goes. Here the exit is three moves away, but it sets off in the other direction and keeps the first path that it finds.
lesson-a-star = A* search
about-lesson-a-star = A* takes the state with the lowest f = g + h: the moves so far, plus an estimate of the moves left. In open country the Manhattan distance is nearly exact, so A* heads for the exit while breadth-first search floods the maze.
lesson-heuristics = Heuristics
about-lesson-heuristics = In the eight-puzzle a state is a whole board. A heuristic estimates the moves left, and A* stays optimal if it never overestimates. The closer the estimate, the fewer states are expanded.
learn-own-level = Choose a view above the board. To try another level, pick it in the list or paste it with Ctrl+V.
learn-incomplete = This level is incomplete. { $fault } Finish it in Design.
learn-paste = Paste a level
learn-use-own = Use my level instead
heuristic = Heuristic
heuristic-none = No heuristic
heuristic-misplaced-tiles = Misplaced tiles
heuristic-manhattan = Manhattan distance
heuristic-nearest-target = Nearest target
heuristic-matching = Matching
visited-set = Visited set
visited-set-help = Never queues the same state twice.
dead-end-filling = Dead-end filling
dead-end-filling-help = Repeatedly turns an empty cell with three or more neighbouring walls into a wall.
dead-square-pruning = Dead-square pruning
dead-square-pruning-help = Never pushes a box to where it cannot reach a target.
switch-ignored = This method cannot work without the visited set.
legend-on-path = Current path
legend-expanded = Other expanded
legend-waiting = In the frontier
legend-queued = Just queued
legend-seen = Already visited
legend-in-place = Tile in its goal position
legend-squirrel-now = Reached at this depth
legend-squirrel-earlier = Reached earlier
legend-box-now = Box, at this depth
legend-box-earlier = Box, earlier
legend-explored = Expanded
legend-solution = Solution
wave-tiles = New states at depth { $depth }: { $count }, for example
wave-help = The wave is breadth-first search, one depth at a time. It stops as soon as it reaches the goal.
trace-next = Next state
trace-finish = Run to end
trace-start = The start state is in the frontier
trace-expanded = Expanded state #{ $state } at depth { $depth }
trace-found = Goal found at depth { $depth }
trace-found-some = Goal found at depth { $depth }, which may not be optimal
trace-exhausted = The frontier is empty: no solution
trace-refuted = No solution, proved without a search
trace-cut = The stepper stops at step { $count }, before the search ends
trace-queued = { $direction }: queued as #{ $state }
trace-seen = { $direction }: already visited as #{ $state }
trace-pruned = { $direction }: pruned
trace-goal = { $direction }: the goal
trace-shorter = { $direction }: shorter path, queued as #{ $state }
trace-met = { $direction }: meets #{ $state } from the other side
trace-costs = f = { $f }: g = { $g } so far, and at least h = { $h } to go
trace-backward = This side searches backwards from the goal.
trace-parents = Path from the start
trace-queue = Queue, front first ({ $count } waiting)
trace-stack = Stack, top first ({ $count } waiting)
trace-priority-queue = Priority queue: lowest f, then lowest h, then newest ({ $count } waiting)
trace-two-queues = Two queues, next state first ({ $count } waiting)
trace-depth = depth { $depth }
trace-depth-from-goal = { $depth } from the goal
direction-l = Left
direction-u = Up
direction-r = Right
direction-d = Down
compare-searches = Searches to compare
compare-help = Each search runs for at most { $seconds } s.
compare-a-star = A*: { $heuristic }
compare-no-visited-set = Breadth-first, no visited set
compare-no-filling = Breadth-first, no dead-end filling
compare-no-dead-squares = Breadth-first, no pruning
compare-length = Moves
compare-length-help = The length of the solution that the search found.
compare-expanded = Expanded
compare-frontier = Frontier
compare-result = Result
compare-outcome = Result: { $outcome }
compare-unsolvable = no solution
compare-stopped = limit reached
compare-plot = Click to chart this column.
compare-copy-csv = Copy as CSV
compare-copy-markdown = Copy as Markdown
compare-copied = Copied the table
chart-log-scale = Log scale
chart-logarithmic = { $name }, on a log scale
chart-export = Export chart…

## Play

game-moves = Moves
game-pushes = Pushes
game-pulls = Pulls
game-on-targets = On targets
game-in-place = In place
level-number = Level { $number }
solved-count = { $count } of { $total } solved
solved-and-helped = { $solved }, { $count } more with help
your-best = Your best: { $length }
play-incomplete = This level cannot be played yet. { $fault }
edit-level = Edit level
fatal-dead-square = Deadlock at move { $number }: that box can never reach a target.
fatal-frozen = Deadlock at move { $number }: a box can no longer move.
undo-deadlock = Undo it
hint-thinking = Finding a hint…
hint-next = The flag marks the next step. Press Hint again to play it. The level then counts as solved with help.
hint-lost = The level can no longer be solved. Press Hint again to go back to move { $count }.
hint-never = This level has no solution.
won = Level complete!
won-all = All levels complete!
won-optimal = Optimal: no solution has fewer moves.
won-new-best = New personal best.
won-best-time = New best time.
won-assisted = The solver made some moves, so this is not a personal best.
won-pasted = Some moves were pasted or loaded, so this is not a personal best.
go-on = Next level
play-again = Play again
games-meet = This position meets your backward game, for a solution in { $length }.
solved-backwards = Solved backwards! Played forwards, it takes { $length }.
join = Finish
reverse-goal = Pull the boxes back to the outlined cells.
reverse-wrong-side = The boxes are in place, but the squirrel cannot reach its starting cell.
reverse-sealed = No box can be pulled from here. Undo to go back.
mark-solved = Solved
mark-with-help = Solved with help
mark-begun = In progress
best-results = Best results
best-moves = Fewest moves
best-pushes = Fewest pushes
best-with-help = With help
best-time = Best time
snapshots = Snapshots
snapshots-help = A snapshot saves this position, so you can come back to it.
snapshot-name = Snapshot { $number }
snapshot-title = Save snapshot
snapshot-field = Name
snapshot-set-aside = Earlier game
open-game = Load { $name }
delete-game = Delete { $name }
reverse-length = Backwards: { moves } · { $pulls ->
    [one] 1 pull
   *[other] { $pulls } pulls
}
progress-file-name = Progress
progress-damaged = The progress file was damaged
progress-damaged-detail = It was renamed to { $path }, and a new one was started. If you exported your progress, open that file and choose Import solutions as progress.
progress-restored-detail = Your progress was restored from the latest backup. The damaged file was saved as { $path }.
progress-records-damaged = Some progress could not be read
progress-records-damaged-detail = { $count ->
    [one] Progress was reset for 1 level.
   *[other] Progress was reset for { $count } levels.
} Other levels are not affected.
progress-not-kept = Your progress cannot be saved
progress-not-kept-detail = Songshu will keep trying. To be safe, choose File › Export progress in Play before you quit. Cause: { $cause }
progress-newer = The progress file was saved by a newer version of Songshu and will not be changed. To keep new progress, choose File › Export progress in Play before you quit.

## Notices

caution-broken-solutions = { $count ->
    [one] A stored solution no longer solves level { $first }.
   *[other] { $count } stored solutions no longer solve their levels. The first is in level { $first }.
}
caution-spare-targets = { $count ->
    [one] Level { $first } has more targets than boxes, so other programs may not open it.
   *[other] { $count } levels have more targets than boxes, so other programs may not open them. The first is level { $first }.
}
caution-open-borders = { $count ->
    [one] Level { $first } has a gap in its outer wall, so other programs may not open it.
   *[other] { $count } levels have a gap in the outer wall, so other programs may not open them. The first is level { $first }.
}
notice-saved = Saved { $name }
notice-quitting = Closing as soon as the file is saved…
notice-exporting = Exporting { $name }…
notice-added = Added { $count } levels
notice-own-file = Started a new file for your levels. The built-in levels are in the File menu.
notice-no-author = Levels added. Those without an author ({ $count }) are now credited to { $author }. You can change this in the table.
notice-reordered = Reordered the levels
notice-deleted = Deleted level { $number }. Undo restores it.
notice-deleted-many = { $count ->
    [one] Deleted 1 level. Undo restores it.
   *[other] Deleted { $count } levels. Undo restores them.
}
notice-changed-level = Switched to level { $number }, where that change was made
notice-checked = Checked: { $solvable } solvable, { $unsolvable } unsolvable, { $other } unknown or incomplete
notice-copied-picture = Copied the picture
notice-copied-level = Copied the level as text
notice-copied-levels = { $count ->
    [one] Copied 1 level
   *[other] Copied { $count } levels
}
notice-copied-selection = Copied the selection
notice-copied-moves = Copied the moves
notice-copied-link = Copied the level as a link
notice-copied-forum = Copied the level as forum text
notice-copied-report = Copied the report. Paste it into a message to the designer.
notice-paste-too-long = That text is too long for this field, so it was not pasted.
notice-paste-cancelled = The paste was cancelled because the level changed.
notice-paste-in-design = That is not a whole level. Switch to Design to paste it.
notice-moves-need-game = Moves can only be pasted into a forward game.
notice-stored = Stored the solution with the level
notice-stored-many = { $count ->
    [0] Found nothing better than the stored solutions
    [one] Stored 1 solution
   *[other] Stored { $count } solutions
}
notice-already-stored = This solution is already stored
notice-variant-kept = Saved as variant { $number }. Press Shift+A to compare variants.
notice-idle-removed = Removed the unused cells. Undo restores them.
notice-nothing-idle = There are no unused cells
notice-unfinished = These moves do not finish the level
notice-illegal = Move { $number } is blocked, so the moves stop there
notice-fix-faults = The level is incomplete. See the top right for details.
notice-back-at-start = Edits apply to the starting position, so the timeline went back to it. Nothing was changed.
notice-pick-a-cell = Select a cell first, or point at one and press the shortcut
notice-reverse-needs-target = Place at least one target first, with room for the squirrel
notice-pull-needs-targets = Click to place the targets first. Then choose Pull again.
notice-boxes-on-targets = The boxes are now on the targets. Drag one to pull it.
notice-cannot-walk = The squirrel cannot get there
notice-cannot-push = The box cannot be pushed there
notice-cannot-pull = The box cannot be pulled there. The squirrel needs a free cell to step back into.
notice-progress-exported = { $count ->
    [one] Saved the progress of 1 Sokoban level
   *[other] Saved the progress of { $count } Sokoban levels
} as { $name }
notice-progress-left-out = { $count ->
    [one] 1 level has
   *[other] { $count } levels have
} games that were not exported, because SOK does not support them. They remain in your progress.
notice-taken-in = { $count ->
    [0] This file has no solutions or games to import
    [one] Imported the solutions and games of 1 level. A solution that is not marked as your own counts as solved with help.
   *[other] Imported the solutions and games of { $count } levels. Solutions that are not marked as your own count as solved with help.
}
notice-no-other-unsolved = There are no other unsolved levels
notice-game-does-not-fit = That game cannot be played on this board
notice-lost = The level can no longer be solved. Press Hint to see how far to go back.
notice-undecided = No solution was found in time. There may still be one.
notice-no-chinese-font = No Chinese font is installed, so the window stays in English. Install one, such as Noto Sans CJK, and restart Songshu.

## Dialogs

cancel = Cancel
close = Close
open = Open
save = Save
replace = Replace
create = Create
resize = Resize
apply = Apply
export = Export…
error-at-line = Line { $line }: { $cause }
cause-not-text = This is not a text file. If it is UTF-16, save it again with a byte-order mark, or as UTF-8.
read-encoding-guessed = The encoding was guessed to be { $encoding }. If titles look garbled, use File › Reopen with encoding.
error-open = Could not open { $name }
error-save = Could not save { $name }
error-save-detail = { $cause } The file was not changed, and your work is still open.
error-saved-beside = The file was changed by another program, so the export was saved as { $name }.
error-paste = Could not paste
error-edit-refused = This edit would make the file too large to open
error-busy = Please wait
error-busy-detail = A file is still being read or written. Try again when that is done.
error-panic = A background task failed
error-panic-detail = Your work is safe. This is a bug in Songshu: { $cause }
error-recover = Could not read the recovery copy
error-no-recovery = Could not write a recovery copy, so save often
error-no-solution-to-draw = No solution was found to draw.
error-chart-as-gif = A chart cannot be a GIF. Save it as PNG or SVG.
error-copy-picture = Could not copy the picture
error-skin = Could not load the skin { $name }
error-skin-gone = { $cause } It was at { $path }. The default skin is used instead.
unsaved-title = Save changes to { $name }?
unsaved-text = Your changes will be lost if you don't save them.
unsaved-discard = Don't save
lossy-title = Save { $name } as { $format }?
lossy-foreign = This file was written by another program. Saving reformats it, and uses UTF-8.
lossy-losses = This format cannot store everything:
lossy-save-as-ron = Save as RON…
lossy-write = Save as { $format }
changed-title = { $name } may have changed on disk
changed-text = If you replace it, any changes that were made outside this window will be lost.
changed-save-as = Save as…
replace-title = Replace { $name }?
replace-text = A file with this name already exists.
recover-title = Recover unsaved work?
recover-text = Songshu closed with unsaved changes to { $name }. The recovery copy is from { $age }.
recover = Recover
recover-discard = Discard
recover-later = Not now
age-minutes = { $count ->
    [0] a moment ago
    [one] a minute ago
   *[other] { $count } minutes ago
}
age-hours = { $count } hours ago
age-days = { $count } days ago
kind-sokoban = Sokoban
kind-maze = Maze
kind-tiles = Sliding tiles
new-file-title = New file
new-level-title = New level
new-sokoban-help = The board also grows when you paint past its edge.
resize-title = Resize board
resize-help = The top left corner stays in place. Undo restores anything that is cut off.
resize-tiles-help = The tiles are reset to their solved order.
review-title = Import level from picture
review-add = Add
review-picture = Picture
review-level = Recognised level
review-help = To correct it, choose a piece here and click a cell: all cells that look alike become “{ $meaning }”. Shift+click changes only one.
review-swap = Swap boxes and targets
review-whole = Show whole picture
review-reading = Reading the picture…
review-failed = { $cause } Drag a frame around the level to try again.
review-grid = If the grid is wrong, drag its corners, or drag a frame around the level.
review-doubted = { $count ->
    [one] Check the marked cell.
   *[other] Check the { $count } marked cells.
}
review-may-be-swapped = Check that boxes and targets are not swapped.
review-unsure = This reading is not certain. Compare the level with the picture.
signs-title = What do these symbols mean?
signs-help = They can be read in more than one way. The preview shows the first level.
signs-playable = { $kind }, ready to play.
sign-meaning = Meaning of { $sign }
sign-space = space
sign-wall = Wall
sign-floor = Floor
sign-squirrel = Squirrel or start
sign-box = Box
sign-target = Target or exit
sign-box-on-target = Box on a target
sign-squirrel-on-target = Squirrel on a target
goal-title = Goal
goal-help = Slide the tiles into this position.
goal-blank-last = Blank last
goal-blank-first = Blank first
goal-spiral = Spiral
goal-own = Custom…
goal-size = The goal must be { $width }×{ $height }, like the board.
goal-missed = The goal “{ $goal }” cannot be reached.
goal-own-missed = This level's goal cannot be reached.
goal-reachable = “{ $goal }” can.
goal-none-reachable = No standard goal can.
type-tiles-title = Enter tiles
type-tiles-help = Type one row on each line, with x or 0 for the blank. Ctrl+Enter applies.
type-tiles-field = Tiles
export-title = Export picture
export-chart-title = Export chart
export-trace-title = Export trace
export-progress-title = Export progress
export-gif = Animated GIF
export-path = Include solution path
export-dark = Dark colours
export-caption = Include title and author
export-cell-size = Custom cell size
export-pixels = Cell size in pixels
export-pixels-unit = pixels
export-copy = Copy
export-sheet-title = { $count ->
    [one] Export picture of 1 level
   *[other] Export picture of { $count } levels
}
export-of-levels = The selected levels side by side, each with its number.
export-of-screen = The board as shown, with any marks and their legend.
export-of-wave = The search wave, depth by depth.
export-of-moves = The solution, or your game so far, move by move.
export-levels-title = Export levels
export-page = Web page
export-copy-name = { $name } copy
export-about-page = One file that anyone can play in a browser, also on a phone. It holds no solutions or notes. Testers can send back a report of how they played.
export-about-sok = Sokoban levels with their notes and solutions, for YASC, JSoko and most other programs.
export-about-xsb = Sokoban levels with their titles and notes, in the plainest form.
export-about-slc = Sokoban levels with their titles and authors, as XML.
export-about-ron = Songshu’s own format, which also holds mazes, sliding tiles and variants.
export-about-text = Boards alone, in the forms that programming exercises use.
export-all = All levels ({ $count })
export-selected = Selected levels ({ $count })
export-current = Current level
export-without-solutions = Exclude solutions
notice-page-saved = Saved { $name }. Send it to your testers, and drop their reports on this window.
notice-page-left-out = { $count ->
    [one] 1 level cannot be played, and was left out.
   *[other] { $count } levels cannot be played, and were left out.
}
generate-title = Generate levels
generate = Generate
generate-within = Use this level's walls
generate-keep-placed = Keep its boxes and targets
generate-keep-targets = Keep its targets
generate-boxes = Boxes
generate-min-pushes = Minimum pushes
generate-count = Levels
generate-seed = Seed
generate-help = Click the levels that you want to keep.
generate-empty = Levels appear here as they are found.
generate-candidate = Candidate { $number }
generate-difficulty = Difficulty { $score }
generate-pushes = Needs { $amount }
generate-play = Play candidate { $number }
generate-keep = { $count ->
    [0] Keep
    [one] Keep 1 level
   *[other] Keep { $count } levels
}
trial-back = ‹ All candidates
trial-keep = Keep this level
trial-solved = Solved: { $length }
trial-help = Arrows or WASD move · Z undoes · R restarts · Esc goes back
choose-append = Append levels
append = Append
append-none = Select none
append-count = { $count } of { $total } selected
choose-reports = Add playtest reports
choose-save = Save as
choose-skin = Add skin (YASC or JSoko format)
filter-levels = Level files
filter-skins = Skins
filter-reports = Playtest reports
filter-all = All files
waiting-for-dialog = Choose a file in the other window.
use-own-dialog = Use built-in dialog
browser-up = Parent folder
browser-name = File name or path
browser-empty = This folder is empty.
browser-formats = The extension sets the format: { $extensions }. The first is recommended.

## Playtests

tester-unnamed = Tester { $id }
playtest-nobody = No tester has played this board yet.
playtest-solved-of = { $solved } of { $testers }
playtest-solved-help = How many of the testers who tried this level solved it without help.
playtest-attempts-help = The attempts of all testers. A restart begins a new one.
playtest-time-help = The active time until the first win, among the testers who solved it.
playtest-rating = Average rating
playtest-harder = ▲ Out of order: testers found this level much harder than those after it.
playtest-easier = ▼ Out of order: testers found this level much easier than those before it.
playtest-out-of-date = { $count ->
    [one] Out of date: 1 tester played an earlier version of this level.
   *[other] Out of date: { $count } testers played an earlier version of this level.
}
playtest-earlier = Earlier version
playtest-version = { $name }: solved by { $solved } of { $testers }
playtest-keep = Add as a variant
playtest-keep-help = Brings back the board that they played. Restore that variant to replay their attempts.
playtest-map = Show losing pushes
legend-fatal = The direction of a push, and how often it made the level unsolvable
hover-fatal = { $count ->
    [one] { $direction }: this push lost a game once.
   *[other] { $direction }: this push lost a game { $count } times.
}
playtest-push = { $direction } from row { $row }, column { $column }
playtest-push-help = Shows an attempt on the timeline, just before this push.
playtest-undecided = { $count ->
    [one] 1 push could not be decided within the limits, and is not counted.
   *[other] { $count } pushes could not be decided within the limits, and are not counted.
}
playtest-no-fatal = No push lost a game.
playtest-more = Show more ({ $count })
playtest-all-reports = All reports…
attempt-solved = Solved
attempt-unsolved = Not solved
attempt-help = { $count ->
    [0] Replays this attempt.
    [one] Replays this attempt, with its 1 undo.
   *[other] Replays this attempt, with its { $count } undos.
}
attempt-unintended = Unintended solution, from move { $number }: { $how }
reports-title = Playtest reports
reports-help = Open, drop or paste the reports that testers send. They are kept on this computer, and never in a level file.
reports-add = Add…
reports-foreign = Other collections
reports-levels = { $count ->
    [one] 1 level
   *[other] { $count } levels
}
reports-out-of-date = { $count } out of date
reports-superseded = a later report continues it
reports-remove-of = Remove the report by { $name }
reports-remove = Remove
reports-keep = Keep
notice-reports-added = { $count ->
    [one] Added 1 report
   *[other] Added { $count } reports
}
notice-reports-repeated = { $count ->
    [one] 1 report was added before, and counts once
   *[other] { $count } reports were added before, and count once
}
notice-reports-foreign = { $count ->
    [one] 1 report is about another collection, “{ $name }”. Open that to see it.
   *[other] { $count } reports are about other collections, such as “{ $name }”. Open those to see them.
}
error-open-reports = { $count ->
    [one] Could not read 1 report
   *[other] Could not read { $count } reports
}
error-reports-not-kept = Could not update the stored reports
error-export-report = Could not export the report
error-export-over-open = This is the open file, and an export may leave some of it out. Choose another name.
report-title = Export playtest report
report-file-name = { $name } report
report-nothing = There is nothing to report yet. Play some of these levels first.
report-contents = { $count ->
    [one] The report is for the designer. It holds your moves, undos, restarts and active time on the level below.
   *[other] The report is for the designer. It holds your moves, undos, restarts and active time on the { $count } levels below.
}
report-name = Your name (optional)
report-overall = Comment on the collection (optional)
report-comment = Comment
report-comment-on = Comment on { $name }
report-rate = Rate { $name }: { $rating }

## Help

manual-title = Manual
rules-sokoban = Push every box onto a target. The squirrel moves one cell at a time: up, down, left or right. It can push one box into an empty cell, but it cannot pull a box or push two at once. A box that can no longer reach a target, such as one in a corner, is in a deadlock: undo or restart. A move is any step, and a push is a step that moves a box.
rules-maze = Walk from the start to the exit. The squirrel moves one cell at a time: up, down, left or right. It cannot pass through walls or leave the board.
rules-tiles = Slide the tiles into the goal position, which is usually in order with the blank last. A move slides one tile into the blank. Only half of all arrangements can reach a given goal.
keys-title = Keyboard shortcuts in { $workspace }
keys-on-board = On the board
keys-paint = Paint
keys-paint-how = Drag
keys-erase = Erase
keys-erase-how = Right-drag
keys-zoom = Zoom
keys-zoom-how = Scroll
keys-pan = Pan
keys-pan-how = Middle- or Ctrl-drag
keys-cursor = Move the keyboard cursor
keys-cursor-how = Arrows
keys-walk = Move, push or pull
keys-walk-how = Arrows or WASD
keys-no-pull = Walk without pulling
keys-no-pull-how = Hold Shift
