extends SceneTree
## Plays the shipped nodes on many levels: see scripts/trial-godot.

const Course := preload("course.gd")
const Generated2D := preload("generated_2d.gd")
const Generated3D := preload("generated_3d.gd")
const PathRace := preload("path_race.gd")
const SharedLevels := preload("shared_levels.gd")
const Trip := preload("trip.gd")

## Each figure, and the share of its trips that must arrive.
const LEAST := {
	"rectangle": 0.999, "capsule": 0.998, "rigid": 0.99, "lifts": 0.99, "body_3d": 0.995
}
const LEAST_SPEEDUP := 10.0
const BODIES: Array[String] = ["rectangle", "capsule", "rigid", "rigid_capsule"]
## Generated levels of each kind, and trips for each figure on a level.
const LEVELS := 30
const TRIPS := 20

## By figure: how many trips there were, and how many arrived.
var _counts := {}
var _unsettled := 0


func _initialize() -> void:
	_run.call_deferred(OS.get_cmdline_user_args())


func _run(arguments: PackedStringArray) -> void:
	var is_whole := arguments.is_empty()
	var titles := SharedLevels.titles() if is_whole else ([] as Array[String])
	if is_whole or arguments[0] == "--quick":
		for number: int in LEVELS if is_whole else 1:
			for kind: String in ["tiles", "shapes", "yard"]:
				titles.append("%s-%d" % [kind, number + 1])
	else:
		titles.append(arguments[0])
	for title: String in titles:
		await _play(title, int(arguments[1]) if arguments.size() > 1 else -1)
	var report := {"trips": 0}
	var is_met := _unsettled == 0 and not _counts.is_empty()
	for figure: String in LEAST:
		if not _counts.has(figure):
			continue
		var count: Vector2i = _counts[figure]
		report.trips += count.x
		report[figure] = snappedf(count.y / float(count.x), 0.00001)
		is_met = is_met and report[figure] >= LEAST[figure]
	report.unsettled = _unsettled
	if is_whole:
		report.path_speedup = snappedf(await PathRace.run(self, Generated3D.yard("race", 10)), 0.1)
		is_met = is_met and report.path_speedup >= LEAST_SPEEDUP
	print(JSON.stringify(report, "", false))
	quit(0 if is_met else 1)


func _load(title: String) -> Course:
	match title.get_slice("-", 0):
		"tiles":
			return Generated2D.tiles(title)
		"shapes":
			return Generated2D.shapes(title)
		"yard":
			return Generated3D.yard(title)
	return SharedLevels.load_course(title) if title in SharedLevels.titles() else null


func _play(title: String, traced: int) -> void:
	var course := _load(title)
	if not course:
		printerr("There is no level %s." % title)
		return
	# Every level starts at the same point of a frame, so that it plays alike on its own.
	await physics_frame
	var trips := _spawn(course)
	root.add_child(course.root)
	# So that a trip starts in the same frame in every run.
	(course.root.get_child(0) as SurefootLevel).bake_now()
	await physics_frame
	var taken: Array[Vector3] = []
	for trip: Trip in trips:
		trip.begin(taken)
	while trips.any(func(trip: Trip) -> bool: return trip.is_running()):
		await physics_frame
		for trip: Trip in trips:
			trip.count_down(1.0 / Engine.physics_ticks_per_second)
		if traced >= 0 and trips[traced].is_running():
			print(trips[traced].describe_step())
	for index: int in trips.size():
		var trip := trips[index]
		if trip.has_begun:
			_counts[trip.figure] = (
				_counts.get(trip.figure, Vector2i.ZERO) + Vector2i(1, int(trip.has_arrived))
			)
			_unsettled += int(not trip.has_ended)
			if not trip.has_arrived:
				print("%s %d # FAILED: %s" % [title, index, trip.describe()])
	course.root.free()


func _spawn(course: Course) -> Array[Trip]:
	var trips: Array[Trip] = []
	for index: int in TRIPS:
		if course.root is Node3D:
			trips.append(Trip.new(course, "body_3d", ""))
			continue
		trips.append(Trip.new(course, "rectangle", "rectangle"))
		trips.append(Trip.new(course, "capsule", "capsule"))
		trips.append(Trip.new(course, "rigid", BODIES[2 + index % 2]))
		if course.island.has_surface():
			trips.append(Trip.new(course, "lifts", BODIES[index % BODIES.size()]))
	return trips
