# The window's words in English. Faults, file errors and reasons take their English from the code, which the
# command line shares; a translation adds them under the names that src/i18n/tests.rs lists.

app-name = Songshu
untitled = Untitled
about-text = A level editor and solver for Sokoban, mazes and sliding tiles. "Songshu" is Chinese for squirrel. Free software under the MIT licence. Its typefaces and libraries are credited under Licences, in the Help menu.

## Menus and commands

menu-file = File
menu-edit = Edit
menu-draw = Draw
menu-level = Level
menu-solve = Solve
menu-game = Game
menu-view = View
menu-help = Help
menu-recent = Open recent
menu-examples = Built-in levels
menu-encoding = Reopen with encoding
menu-save-copy = Save a copy as
menu-theme = Theme
menu-skin = Skin
skin-own = Songshu's own
skin-load = Load a skin…
choose-skin = Load a skin
filter-skins = Skins
menu-language = Language
format-text = Exercise text
follow-system = As the system
theme-light = Light
theme-dark = Dark
mode-edit = Edit
mode-play = Play
mode-reverse = Reverse

command-new = New…
command-open = Open…
command-append = Append a file…
command-save = Save
command-save-as = Save as…
command-export-picture = Export a picture…
command-quit = Quit
command-undo = Undo
command-redo = Redo
command-cut = Cut
command-copy = Copy
command-paste = Paste
command-delete = Delete
command-select-all = Select all
command-copy-moves = Copy the moves
command-copy-picture = Copy as a picture
command-wall = Wall
command-squirrel = Squirrel
command-box = Box
command-target = Target
command-erase = Erase
command-select = Select
command-freehand = Freehand
command-line = Line
command-rectangle = Rectangle
command-filled-rectangle = Filled rectangle
command-fill = Flood fill
command-mirror-left-right = Mirror left and right
command-mirror-top-bottom = Mirror top and bottom
command-cursor = Cell cursor
command-press-at-cursor = Use the tool at the cursor
command-new-level = New level…
command-duplicate-level = Duplicate level
command-delete-level = Delete level
command-move-level-up = Move level up
command-move-level-down = Move level down
command-previous-level = Previous level
command-next-level = Next level
command-find-level = Find a level
command-details = Title and notes
command-resize = Resize…
command-tidy = Tidy
command-remove-idle = Remove what is idle
command-randomise = Random maze or shuffle
command-type-tiles = Type the tiles…
command-generate = Generate levels…
command-turn-clockwise = Turn clockwise
command-turn-anticlockwise = Turn anticlockwise
command-flip-left-right = Flip left and right
command-flip-top-bottom = Flip top and bottom
command-insert-row = Insert row
command-insert-column = Insert column
command-delete-row = Delete row
command-delete-column = Delete column
command-solve = Solve
command-solve-auto = Try the automatic method
command-stop = Stop
command-trace = Search one state at a time
command-compare = Compare methods…
command-check-all = Check all
command-shorten-moves = Shorten for moves
command-shorten-pushes = Shorten for pushes
command-shorten-box-lines = Shorten for box lines
command-start-stretch = Start the stretch to shorten
command-end-stretch = End the stretch to shorten
command-clear-stretch = Clear the stretch
command-store-solution = Store this solution
command-intend-solution = Mark the solution as intended
command-count-solutions = Is it the only solution?
command-count-pushes = Count pushes, not moves
command-live-verdict = Live verdict
command-hide-spoilers = Hide spoilers
command-first = First move
command-back = Step back
command-play-pause = Play or pause
command-forward = Step forward
command-last = Last move
command-previous-box = Previous box
command-next-box = Next box
command-play = Play the level
command-reverse-play = Play in reverse
command-restart = Restart
command-hint = Hint
command-solve-from-here = Solve from here
command-keep-position = Make this position the start
command-undo-push = Undo a push
command-redo-push = Redo a push
command-take-snapshot = Take a snapshot…
command-show-snapshots = Snapshots and best results
command-join-games = Join the two games
command-next-unsolved = Next unsolved
command-export-progress = Export progress to SOK…
command-take-in-solutions = Take in this file's solutions
command-warn-of-fatal-pushes = Warn of fatal pushes
command-zoom-in = Zoom in
command-zoom-out = Zoom out
command-fit = Fit the board
command-show-path = Solution path
command-show-levels = List of levels
command-keys = All keys
command-licences = Licences
command-about = About Songshu

maze-start = Start
maze-exit = Exit
maze-random = Random maze
tiles-shuffle = Shuffle
tool-shape = Shape
tool-mirror = Mirror
tool-random = Random
tool-type-tiles = Type…
tool-solve-from-here = Solve rest
tool-keep-position = Make start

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
progress = Progress
board = Board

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
advice-paint = Drag to paint · right-drag to erase · scroll to zoom · middle-drag to pan
advice-select = Drag to select · drag the selection, a box, a target or the squirrel to move it
advice-elsewhere = Click a box or a target, then a cell to move it there · Esc lets go
advice-stamp = Click to put it down · Ctrl+R turns it · Esc drops it
advice-cursor = Arrows move the cursor · Enter uses the tool · Delete erases · K turns it off
advice-cursor-drag = Move the cursor and press Enter again · Esc cancels
advice-tiles = Drag one tile onto another to swap them
advice-trace = N or → expands the next state · ← goes back · Space plays · Esc goes back to editing
advice-play = Arrows or WASD walk · click a cell to walk there · drag a box to push it
advice-play-maze = Arrows or WASD walk · click a cell to walk there
advice-play-tiles = Click a tile to slide it · an arrow slides a tile that way
advice-held = Click a lit cell to bring the box there · Esc lets go
advice-reverse = Walk away from a box to pull it · hold Shift to let go · or drag a box

## The list of levels

levels = Levels
search-levels = { $count ->
    [one] Search 1 level
   *[other] Search { $count } levels
}
no-level-matches = No level matches.
stop-checking = Stop ({ $done } of { $total })
list-draft = Not playable yet

## The table, variants, difficulty and the generator's trials

command-show-table = Table of levels
command-find-duplicates = Find duplicates
command-keep-variant = Keep as a variant
command-show-variants = Compare variants…
command-check-and-store = Check all and store solutions
command-pull-from-start = Pull on from the start
column-number = No.
column-title = Title
column-author = Author
column-size = Size
column-boxes = Boxes
column-verdict = Verdict
column-pushes = Pushes
column-moves = Moves
column-difficulty = Difficulty
column-solutions = Solutions
show-all = All levels
show-solvable = Solvable
show-unsolvable = Broken or unsolvable
show-undecided = Not decided
show-nothing-stored = No stored solution
show-duplicates = Duplicates
table-open = Table
table-close = ‹ Board
table-filter = Show
table-sort-by = Sort by { $column }
table-keep-order = Use this order
table-keep-order-help = Makes this the order of the levels in the file
table-same-as = Same as { $number }
table-similar-to = Similar to { $number }
table-draft = Not playable
table-selected = { $count } selected
table-select-repeats = Select the repeats
table-solve = Solve and store
table-author = Author…
table-renumber = Renumber…
table-move = Move…
table-sheet = Contact sheet…
advice-table = Click a heading to sort · Shift or Ctrl selects several · drag to move · double-click to open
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
renumber-help = In the new titles, # is the number and * the old title, as in: { $example }
move-to = To number
notice-no-author = Added. Those that name no author ({ $count }) now count as by { $author }; the table can set another.
notice-reordered = The levels are now in this order
notice-deleted-many = { $count ->
    [one] Deleted 1 level. Undo brings it back.
   *[other] Deleted { $count } levels. Undo brings them back.
}
notice-copied-levels = { $count ->
    [one] Copied 1 level
   *[other] Copied { $count } levels
}
notice-stored-many = { $count ->
    [0] Nothing better than the stored solutions was found
    [one] Stored 1 solution
   *[other] Stored { $count } solutions
}
notice-changed-level = That change was at level { $number }
difficulty-score = { $score } of 100
difficulty-help = How many attempts in 100 are expected to fail. Good for putting levels in order; rough for large ones.
map-difficulty = Show the change in difficulty
legend-by-difficulty = Change in difficulty
legend-by-estimate = Estimated change in difficulty
legend-same-difficulty = No significant change
hover-difficulty = { $outcome }; difficulty { $after } instead of { $before }
variants-title = Variants
variants-count = Variants: { $count }
variants-none = There are none yet. Press A while editing to keep the board as a variant.
variants-help = Outlined cells differ from the level as it is now. Going back keeps that as a variant too.
variant-now = Now
variant-name = Variant { $number }
variant-differing = Cells that differ
variant-restore = Go back to variant { $number }
variant-delete = Delete variant { $number }
notice-variant-kept = Kept as variant { $number }. Shift+A compares them.
generate-keep-placed = Keep its boxes and targets
generate-difficulty = Difficulty { $score }
generate-play = Play candidate { $number }
trial-back = ‹ All candidates
trial-keep = Keep this one
trial-solved = Solved: { $length }
trial-help = Arrows or WASD walk · Backspace undoes · Esc goes back
reverse-sealed = Sealed in
reverse-sealed-detail = The squirrel can pull no box from here. Undo, or make this the start.
notice-pulls-lost = After your edits, { $kept } of the { $before } pulls can still be made
notice-pulling-on = This is the start. Undo goes back along its solution.
reverse-unproved = No solution is known for this start, so what you reach may have none.

## The verdict

verdict-solvable = Solvable
verdict-hidden-detail = Spoilers are hidden.
verdict-already = Already solved
verdict-already-detail = It starts solved, so it takes 0 moves.
verdict-unsolvable = No solution
verdict-searching = Still searching
verdict-undecided = Not decided
verdict-undecided-detail = The search ended early: { $reason }. There may still be a solution.
verdict-unasked = Not solved yet
verdict-unasked-detail = The live verdict is off. Press F5 to solve.
verdict-faulty = Not playable yet
verdict-narrowing = searching…
verdict-unproved = not proved
verdict-result = { $name }:{ " " }
verdict-two-solutions = These are two different solutions.
count-pushes = pushes
count-moves = moves
count-this = Count { $name }
count-help = The timeline, the list of levels and the what-if map use the selected count. On a large level, pushes are proved far sooner.
last-edit = Last edit: { $change }
edit-now-unsolvable = now unsolvable
edit-still-unsolvable = still unsolvable
edit-now-solvable = now solvable
edit-still-solvable = still solvable
edit-both = { $pushes }, { $moves }
edit-same = no change in { $name }
edit-unknown = change in { $name } unknown
effect-same = no change
effect-no-more-pushes = no more pushes
effect-no-more-moves = no more moves
effect-no-fewer-pushes = no fewer pushes
effect-no-fewer-moves = no fewer moves
effect-at-least-more = at least { $amount } more
effect-at-least-fewer = at least { $amount } fewer
proved = proved
not-proved-shortest = not proved shortest
preparing-tables = Computing tables for first use: { $percent }%
states-so-far = States so far: { $count }
stop-time = time limit reached
stop-memory = memory limit reached
stop-gave-up = search gave up
stop-too-large = level too large
stop-cancelled = stopped by you
warning-walled-off = What is marked ! is walled off from the squirrel.
warning-spare-targets = Warning: more targets than boxes
warning-open-border = Warning: gap in the outer wall
warning-spare-and-open = Warning: extra targets, gap in wall
warning-in-wall = The start or the exit lies in a wall.
culprits = { $count ->
    [one] The marked box cannot be solved, even alone.
   *[other] The { $count } marked boxes cannot be solved even with no other box, and none of them can be left out.
}
culprits-unproved = The marked boxes cannot be solved even with no other box. Fewer may be enough.
targets-anywhere = { $count ->
    [one] The marked target cannot be filled, wherever the boxes start.
   *[other] The { $count } marked targets cannot all be filled, wherever the boxes start.
}
targets-from-here = { $count ->
    [one] No box can get to the marked target.
   *[other] The { $count } marked targets cannot all be filled from where the boxes start.
}
parity-repair = Swap any two tiles, and it can be solved.

## The Solve tab

tab-solve = Solve
tab-analyse = Analyse
tab-level = Level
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
heuristic = Heuristic
heuristic-none = No heuristic
heuristic-misplaced-tiles = Misplaced tiles
heuristic-manhattan = Manhattan distance
heuristic-nearest-target = Nearest target
heuristic-matching = Matching
automatic-state-sokoban = The automatic method counts arrangements of boxes, or walks within one, and not single moves. So it can have fewer states than the solution has moves.
automatic-state-maze = For a maze the automatic method is breadth-first search, and a state is a cell.
automatic-state-tiles = The automatic method counts a position each time that it tries it. It keeps no visited set.
switch-ignored = This method always has it on.
algorithm-bfs = breadth-first search
algorithm-dfs = depth-first search
algorithm-a-star = A* search
algorithm-bidirectional = search from both ends
algorithm-one-box = one-box search
algorithm-greedy = box by box
algorithm-fess = feature-space search
algorithm-ida-star = IDA* search
algorithm-row-by-row = row by row
solve-help = Solve runs the search that you choose, and shows here what it did.
bfs-hopeless = This level is too large for breadth-first search to finish within the limits.
result-unsolvable = Proved unsolvable
result-stopped = Not decided: { $reason }
promising = Most promising so far
stretch = Shorten moves { $first }–{ $last } for
stretch-moves = Moves
stretch-pushes = Pushes
box-line-count = { $count ->
    [one] 1 box line
   *[other] { $count } box lines
}
shortening = Shortening from { $before }; now { $after }…
shortened = Shortened from { $before } to { $after }.
shortened-nothing = Nothing shorter than { $before } was found.
search = Search
expanded = States expanded
generated = States generated
duplicates = Duplicates skipped
pruned = Pruned
frontier = Frontier / largest
depth = Depth
memory = Memory
time = Time
rate = States a second
plot = New states at each depth
plot-depth = Depth { $depth }: { $count } new
advanced = Advanced
time-limit = Seconds (0: no limit)
memory-limit = Memory in MiB
visited-set = Visited set
visited-set-help = Never queue a state twice.
dead-end-filling = Dead-end filling
dead-end-filling-help = An empty floor cell with three or more wall neighbours becomes wall, again and again.
dead-square-pruning = Dead-square pruning
dead-square-pruning-help = Never push a box to where it cannot reach a target.

## The Analyse tab

overlay = Overlay
overlay-none = No overlay
overlay-what-if = What if I change a wall?
overlay-elsewhere = What if I move a box or target?
overlay-dead-squares = Dead squares
overlay-dead-ends = Filled dead ends
overlay-idle = What is idle?
overlay-crossings = How often each cell is crossed
overlay-distances = Distance from the start
overlay-wave = Search wave
about-overlay-none = Nothing is drawn over the board.
about-overlay-what-if = If this one wall were added or removed. A click does it.
about-overlay-elsewhere = Click a box or a target to see where else it could stand. Click a cell to move it there.
about-overlay-dead-squares = Where no box should ever go.
about-overlay-dead-ends = What the search walls up before it starts.
about-overlay-idle = What the solution does not need.
about-overlay-crossings = The squirrel's visits along the solution.
about-overlay-distances = The fewest steps to each cell.
about-overlay-wave = Breadth-first search, depth by depth. The timeline steers it.
overlay-nothing = There is none on this board.
overlay-needs-level = This needs a playable level.
map-tally = Of { $cells } cells, { $decided } decided, { $exact } exact
map-tally-rated = Of { $cells } cells, { $decided } decided, { $rated } rated
overlay-needs-solution = This needs a playable level with a solution.
legend-same = No change
legend-by-pushes = So many pushes fewer, more
legend-by-moves = So many moves fewer, more
legend-at-least = At least so many
legend-bounded = Solvable: no more, no fewer
legend-solvable = Solvable; nothing more is sure
legend-unsolvable = No solution any more
legend-unknown = Not known yet
legend-repairs = Makes it solvable
legend-still-unsolvable = Still no solution
legend-dead = A box here can reach no target
legend-dead-end = Filled in as wall
legend-unused = Floor that is never used
legend-idle-box = A box that never moves
legend-idle-wall = A wall that bounds nothing
legend-needed-wall = A wall that bars a shorter way
legend-squirrel-now = The squirrel gets here now
legend-squirrel-earlier = It got here earlier
legend-box-now = A box gets here now
legend-box-earlier = A box got here earlier
hover-with-wall = With a wall here: { $outcome }
hover-without-wall = Without this wall: { $outcome }
hover-with-box = With the box here: { $outcome }
hover-with-target = With the target here: { $outcome }
hover-changed = { $amount } ({ $change })
hover-solvable = solvable in { $amount }
hover-unsolvable = no solution
hover-unknown = not known yet
hover-distance = { moves } from the start
hover-crossed = { $count ->
    [one] Crossed once
   *[other] Crossed { $count } times
}
the-solution = The solution
box-lines = Box lines
box-lines-help = Runs of pushes of one box in one direction.
box-changes = Box changes
box-changes-help = How often the squirrel takes up another box.
counting = Counting…
only-solution = Yes: there is one way with { $pushes }.
other-solutions = No: there are { $count } ways with { $pushes }.
other-solutions-at-least = No. Ways with { $pushes }: at least { $count }.
solutions-uncounted = One way with { $pushes } was found before a limit.
with-reorderings = { $count }, if the same pushes in another order count too.
example-first = The one to compare with
example-targets = { $count ->
    [one] 1 box ends elsewhere
   *[other] { $count } boxes end elsewhere
}
example-order = Another order of filling
example-paths = { $count ->
    [one] 1 box takes another path
   *[other] { $count } boxes take other paths
}
intended-heading = Ways round the intended { $amount }:
intended-broken = The intended solution no longer solves the level.
shortcut-fewer = Fewer pushes
shortcut-idle = A box stays put
shortcut-order = Another filling order
shortcut-ruled-out = impossible
shortcut-looking = looking…
shortcut-not-found = none found
show-shortcut = Show the shortcut: { $name }
shortcut-help = Put it on the timeline, where it parts from the intended solution.
shortcut-shown = They part at the flagged box. Blue arrows show its intended path.

## The Level tab

title = Title
author = Author
notes = Notes
collection = Collection
collection-title = Collection title
collection-author = Collection author
collection-notes = Collection notes
text-too-long = Too long to edit here. All of it is kept, and saved.
stored-solutions = Stored solutions
solution-name = Solution { $number }
solution-reverse = Reverse play
name-of-solution = Name of solution { $number }
show-solution = Show solution { $number }
intend-solution = Solution { $number } is the intended one
delete-solution = Delete solution { $number }
stored-solves = Solves it: { $length }
stored-unfinished = Does not finish: { $length }
stored-illegal = Does not work: move { $number } is blocked
stored-unplayable = Cannot be replayed until the level is playable

## The timeline and the trace

timeline = Timeline
speed = Speed
move-list = Move list
move-list-help = Pushes are in capitals. Click a move to go there. In a solution, Shift+click chooses a stretch to shorten.
move-list-groups-help = Each group walks to one box and pushes it. Pushes are in capitals. Click to go there; Shift+click chooses a stretch to shorten.
move-list-tiles-help = The letters move the blank. Click one to go there.
dock-move = Move { $index } of { $count }
dock-fewest-both = Fewest pushes and moves
dock-best-found = Best found
dock-not-best = Longer solution
dock-alternative = Alternative { $number }
dock-shortcut = Unintended solution
dock-played = Your solution
dock-pasted = Pasted moves
dock-depth = Depth { $index } of { $count }
dock-no-solution-yet = A solution appears here, to step through.
dock-solve-first = F5 puts a solution here.
dock-no-moves-yet = Your moves appear here.
dock-new-states = New states at this depth: { $count }
dock-new-states-cut = New states at this depth: { $count } (a limit ended the search)
wave-tiles = New at depth { $depth }: { $count }, such as these
trace-next = Next state
trace-start = The start waits in the queue
trace-expanded = Expanded #{ $state }, at depth { $depth }
trace-found = Goal found at depth { $depth }
trace-exhausted = Nothing is left to expand: no solution
trace-queued = { $direction }: queued as #{ $state }
trace-seen = { $direction }: seen before as #{ $state }
trace-pruned = { $direction }: pruned
trace-goal = { $direction }: the goal
trace-shorter = { $direction }: a shorter way, queued as #{ $state }
trace-met = { $direction }: meets #{ $state } of the other half
trace-found-some = Goal found at depth { $depth }, which need not be the least
trace-refuted = No solution, and no search was needed
trace-cut = The stepper ends here, at step { $count }. Solve goes on.
trace-costs = f = { $f }: g = { $g } so far, and at least h = { $h } to go
trace-backward = This half searches back from the goal.
trace-parents = Chain of parents
trace-stack = Stack, top first ({ $count } waiting)
trace-priority-queue = Priority queue, lowest f first ({ $count } waiting)
trace-two-queues = Two queues, the next state first ({ $count } waiting)
trace-depth = depth { $depth }
trace-depth-from-goal = { $depth } from the goal
dock-step = Step { $index } of { $count }
compare-title = Compare methods
compare-a-star = A*: { $heuristic }
compare-no-visited-set = Breadth-first, no visited set
compare-no-filling = Breadth-first, no dead-end filling
compare-no-dead-squares = Breadth-first, no dead squares
compare-length = Length
compare-expanded = Expanded
compare-frontier = Largest frontier
compare-result = Result
compare-shortest = shortest
compare-not-proved = not proved shortest
compare-unsolvable = no solution
compare-stopped = stopped
compare-plot = Plot this column
compare-play = Play or pause
compare-copy-csv = Copy as CSV
compare-copy-markdown = Copy as Markdown
compare-copied = The table is on the clipboard.
compare-help = Tick a row to run it, for up to { $seconds } s.  Click a heading to plot it.
trace-queue = Queue, front first ({ $count } waiting)
direction-l = Left
direction-u = Up
direction-r = Right
direction-d = Down

## Play

game-moves = Moves
game-pushes = Pushes
game-pulls = Pulls
banner-solved = Solved in { $length }
banner-perfect = That is the shortest possible.
banner-optimum = The shortest takes { moves }.
won-assisted = The solver made some of these moves, so they are kept apart from your best.
fatal-dead-square = Move { $number } was fatal: that box can never reach a target. Undo to go back.
fatal-frozen = Move { $number } was fatal: a box is frozen off its target. Undo to go back.
hint-thinking = Looking for the way on…
hint-next = The flag marks what to do next. The shortest finish takes { moves }. Ask again and it is done for you.
hint-next-unproved = The flag marks what to do next. It can be finished in { moves }. Ask again and it is done for you.
hint-lost = It cannot be won from here. It still could after { moves }: ask again to go back there.
hint-never = This level has no solution, even from its start.
game-on-targets = On targets
level-number = Level { $number }
solved-count = { $count } of { $total } solved
your-best = Your best: { $length }
won-new-best = A new best result. It is kept with your progress.
won-again = You have solved this level. Your best results are kept.
won-pasted = Some of these moves were pasted or came from a file, so they are kept apart from your best.
games-meet = The forward and the reverse game meet: a solution in { $length }.
join = Join   Enter
go-on = Next   Enter
mark-solved = Solved by you
mark-with-help = Solved with help
mark-begun = Begun
best-results = Best results
best-moves = Best moves
best-pushes = Best pushes
best-with-help = With help
snapshots = Snapshots
snapshot-name = Snapshot { $number }
snapshot-title = Keep this position
snapshot-field = Name
snapshot-keep = Keep
snapshot-set-aside = Earlier game
open-game = Go to { $name }
delete-game = Delete { $name }
reverse-length = In reverse: { moves } · { $pulls ->
    [one] 1 pull
   *[other] { $pulls } pulls
}
export-progress-title = Export progress
progress-file-name = Progress
progress-damaged = The progress store was damaged
progress-damaged-detail = It has been set aside as { $path }, and a new one begun. If you exported your progress, open that file and take in its solutions.
progress-restored-detail = Your progress was restored from the latest backup. The damaged file was saved as { $path }.
progress-records-damaged = Some progress could not be read
progress-records-damaged-detail = { $count ->
    [one] Progress was reset for 1 level.
   *[other] Progress was reset for { $count } levels.
} Other levels are not affected.
progress-not-kept = Your progress cannot be stored
progress-not-kept-detail = Songshu keeps trying, and until then only this window has it: export it from the Game menu before you quit. The cause: { $cause }
progress-newer = The progress file was saved by a newer version of Songshu and will not be changed. To keep new progress, export it from the Game menu before you quit.
reverse-title = Playing in reverse
reverse-detail = Pull the boxes off their targets. Whatever you reach can be solved. Reach the start or your forward game, and the two join.
reverse-help = Before the first pull, a click puts the squirrel anywhere.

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
notice-quitting = Closing as soon as the file is written…
notice-exporting = Making { $name }…
notice-copied-picture = Copied the picture.
notice-added = Added { $count } levels
notice-deleted = Deleted level { $number }. Undo brings it back.
notice-checked = Checked: { $solvable } solvable, { $unsolvable } with no solution, { $other } undecided or not playable
notice-copied-level = Copied the level as text
notice-copied-selection = Copied the selection
notice-copied-moves = Copied the moves
notice-paste-too-long = That text is too long for a field, so it was not pasted.
notice-paste-cancelled = The paste was cancelled because the level changed.
notice-stored = Stored with the level
notice-idle-removed = Removed what was idle. Undo brings it back.
notice-nothing-idle = Nothing is idle
notice-already-stored = This solution is stored already
notice-unfinished = These moves do not finish the level
notice-illegal = Move { $number } is blocked, so the list stops before it
notice-fix-faults = The level is not playable yet: see why at the top right
notice-back-at-start = Back at the starting position. Repeat the edit to apply it.
notice-pick-a-cell = Select a cell first, or point at one and use the shortcut
notice-reverse-needs-target = Reverse play needs a target, and room for the squirrel
notice-cannot-walk = The squirrel cannot get there
notice-cannot-push = That box cannot be brought there
notice-progress-exported = { $count ->
    [one] Saved the progress of 1 Sokoban level
   *[other] Saved the progress of { $count } Sokoban levels
} as { $name }
notice-progress-left-out = { $count ->
    [one] 1 level has
   *[other] { $count } levels have
} games that were not exported, because SOK does not support them. They remain in your progress.
notice-taken-in = { $count ->
    [0] This file has no solution or game that can be played
    [one] Took in the solutions and games of 1 level. A solution that is not marked as your own counts as solved with help.
   *[other] Took in the solutions and games of { $count } levels. Solutions that are not marked as your own count as solved with help.
}
notice-no-other-unsolved = No other level is left unsolved
notice-game-does-not-fit = That game cannot be played on this board
notice-lost = It cannot be won from here. Hint tells how far to go back.
notice-undecided = No solution was found in time. There may still be one.
notice-no-chinese-font = No Chinese font is installed, so the window stays in English. Install one, such as Noto Sans CJK, and start again.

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
error-open = Could not open { $name }
error-save = Could not save { $name }
error-save-detail = { $cause } The file is as it was, and your work is still open.
error-saved-beside = The file was changed by another program, so the picture was saved as { $name }.
error-paste = Could not paste that
error-edit-refused = That would make the file too large to open again
error-busy = One moment
error-busy-detail = A file is still being read or written. Try again when that is done.
error-panic = A background job failed
error-panic-detail = Your work is safe. This is a fault in Songshu: { $cause }
error-recover = Could not read the recovery copy
error-no-recovery = No recovery copy can be kept, so save often
error-no-solution-to-draw = No solution was found to draw.
error-copy-picture = Could not copy the picture
error-skin = Could not load the skin { $name }
error-skin-gone = { $cause } It was at { $path }. Songshu's own artwork is back in use.
unsaved-title = Save your changes to { $name }?
unsaved-text = They will be lost if you do not.
unsaved-discard = Don't save
lossy-title = Write { $name } as { $format }?
lossy-foreign = This file was imported. Writing it lays it out anew, in UTF-8.
lossy-losses = The format cannot hold everything:
lossy-save-as-ron = Save as RON…
lossy-write = Write { $format }
changed-title = { $name } may have changed on disk
changed-text = It is not the file that this window read. Replacing it loses whatever was changed there.
changed-save-as = Save elsewhere…
replace-title = Replace { $name }?
replace-text = A file of that name exists already.
recover-title = Recover unsaved work?
recover-text = Songshu ended with unsaved changes to { $name }. The copy is from { $age }.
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
resize-title = Resize the board
resize-help = The top left corner stays. Undo brings back what is cut off.
resize-tiles-help = The tiles start again in order.
review-title = The level in this picture
review-add = Add
review-picture = The picture
review-level = The level
review-help = To correct it, choose a square here and click a cell: all that look alike become “{ $meaning }”. Shift changes only one.
review-swap = Swap boxes and targets
review-whole = Whole picture
review-reading = Reading the picture…
review-failed = { $cause } Drag a frame around the level to try again there.
review-grid = If the grid is wrong, drag its corners, or drag a frame around the level.
review-doubted = { $count ->
    [one] Check the marked cell.
   *[other] Check the { $count } marked cells.
}
review-may-be-swapped = Check that boxes and targets are not swapped: the solver cannot tell.
signs-title = What do these signs stand for?
signs-help = They can be read in more than one way. The picture shows the first board.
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
goal-own = Other…
goal-size = The goal must be { $width }×{ $height }, like the board.
goal-missed = The goal “{ $goal }” cannot be reached.
goal-own-missed = This level's goal cannot be reached.
goal-reachable = “{ $goal }” can.
goal-none-reachable = Neither usual goal can.
type-tiles-title = Type the tiles
type-tiles-help = One row a line, with x or 0 for the blank. Ctrl+Enter applies.
type-tiles-field = Tiles
export-title = Export a picture
export-gif = Animated GIF
export-path = Draw the solution's path
export-dark = Dark colours
export-caption = Caption with title and author
export-cell-size = Set the cell size
export-pixels = Pixels a cell
export-pixels-unit = pixels
export-copy = Copy
export-sheet-title = { $count ->
    [one] Contact sheet of 1 level
   *[other] Contact sheet of { $count } levels
}
export-of-levels = The selected levels side by side, each with its number.
export-of-screen = The board as it is now, with any overlay and its legend.
export-of-wave = The search wave, depth by depth.
export-of-moves = The solution, or your game so far, move by move.
generate-title = Generate levels
generate = Generate
generate-within = Inside this level's walls
generate-boxes = Boxes
generate-min-pushes = Pushes, at least
generate-count = Levels
generate-seed = Seed
generate-help = Click the levels that you want to keep.
generate-running = Searching…
generate-empty = Levels appear here as they are found.
generate-candidate = Candidate { $number }
generate-pushes = Needs { $amount }
generate-keep = { $count ->
    [0] Keep
    [one] Keep 1 level
   *[other] Keep { $count } levels
}
choose-append = Append a file
choose-save = Save as
filter-levels = Level files
filter-all = All files
waiting-for-dialog = Choose a file in the other window.
use-own-dialog = Use Songshu's own dialog
browser-up = Up
browser-name = File name or path
keys-title = Keys
keys-on-board = On the board
keys-paint = Paint
keys-paint-how = Drag
keys-erase = Erase
keys-erase-how = Right-drag
keys-zoom = Zoom
keys-zoom-how = Scroll
keys-pan = Pan
keys-pan-how = Middle- or Ctrl-drag
keys-cursor = Move the cell cursor
keys-cursor-how = Arrows
keys-walk = Walk, in Play
keys-walk-how = Arrows or WASD
keys-undo-move = Undo one move in a game
keys-undo-move-how = Backspace
keys-go-on = Go on after a win
keys-go-on-how = Enter
keys-no-pull = Walk without pulling
keys-no-pull-how = Hold Shift
