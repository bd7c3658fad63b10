extends RefCounted
## One body's move between two points that a complete path joins.

const Build := preload("../kit/build.gd")
const Course := preload("course.gd")
const Space := preload("../addons/surefoot/space.gd")

## A trip arrives if it ends this near to its goal, in metres.
const NEAR := 0.3
## A path of fewer points is too easy.
const LEAST_POINTS := 3
const MOST_TRIES := 2000

## The figure that it counts for.
var figure: String
var agent: SurefootAgent
var has_begun := false
var has_ended := false
var has_arrived := false
var account := "never ended"

var _course: Course
var _from: Vector3
var _to: Vector3
var _seconds_left := 0.0


func _init(course: Course, for_figure: String, kind: String) -> void:
	_course = course
	figure = for_figure
	if course.root is Node3D:
		agent = Build.enemy_3d(course.root, Vector3.ZERO, course.size.x / 2, course.size.y)
	else:
		agent = Build.enemy(course.root, Vector2.ZERO, kind, course.size)
	agent.set(&"profile", course.profile)


## Chooses its two points, away from the ends that others have taken, and sets off.
func begin(taken: Array[Vector3]) -> void:
	for attempt: int in MOST_TRIES:
		var ends := [
			_pick(_course.bounds), _pick(_course.island if figure == "lifts" else _course.bounds)
		]
		if figure == "lifts" and _course.chance(0.3):
			ends.reverse()
		if not ends.all(_is_free.bind(taken)):
			continue
		_from = ends[0]
		_to = ends[1]
		var seconds: float = agent.call(&"get_travel_time", _own(_from), _own(_to))
		if (
			is_finite(seconds)
			and agent.call(&"find_path", _own(_from), _own(_to)).size() >= LEAST_POINTS
		):
			taken.append_array(ends)
			_set_off(3 * seconds + 70)
			return


func is_running() -> bool:
	return has_begun and not has_ended and _seconds_left > 0


func count_down(seconds: float) -> void:
	_seconds_left -= seconds


func describe() -> String:
	return "%s from %s to %s: %s" % [figure, _own(_from), _own(_to), account]


func describe_step() -> String:
	var body := agent._session.body
	var action: String = SurefootAgent.Action.keys()[agent.get_action()]
	var state := [_own(body.position), _own(body.velocity), "ground" if body.grounded else "air"]
	return (
		"at %s moving %s %s; wants %s %s" % (state + [agent.call(&"get_wanted_velocity"), action])
	)


func _set_off(seconds: float) -> void:
	has_begun = true
	_seconds_left = seconds
	var clearance := Vector3(0, 0.1, 0) if agent is SurefootAgent3D else Vector3(0, -0.2, 0)
	agent.call(&"warp", _own(_from + clearance))
	agent.set(&"target_position", _own(_to))
	agent.move_ended.connect(_on_move_ended, CONNECT_ONE_SHOT)


func _on_move_ended(outcome: SurefootAgent.Outcome, reason: SurefootAgent.Reason) -> void:
	var feet := Space.position_of(agent.get_parent())
	var miss := feet - _to
	# A mesh is up to a step away from the ground, as on stairs.
	if agent is SurefootAgent3D:
		miss.y = maxf(absf(miss.y) - 0.4, 0)
	has_ended = true
	has_arrived = outcome == SurefootAgent.Outcome.ARRIVED and miss.length() <= NEAR * _course.metre
	account = (
		"%s %s at %s"
		% [SurefootAgent.Outcome.keys()[outcome], SurefootAgent.Reason.keys()[reason], _own(feet)]
	)
	# So that it is in nobody's way.
	agent.get_parent().queue_free()


## A point of a floor. From a point of a ladder, one a little higher leads somewhere else.
func _pick(box: AABB) -> Vector3:
	var found := _standable(_course.point_in(box))
	if not box.grow(0.01).has_point(found):
		return Vector3.INF
	var up := Vector3.UP if agent is SurefootAgent3D else Vector3.DOWN
	var again := _standable(found + up * 0.1 * _course.metre)
	return found if again.distance_to(found) < 0.05 * _course.metre else Vector3.INF


func _standable(near: Vector3) -> Vector3:
	var point: Variant = agent.call(&"get_standable_point", _own(near))
	return point if point is Vector3 else Space.lift(point)


## In 3D, agents avoid each other, so two cannot have one place.
func _is_free(point: Vector3, taken: Array[Vector3]) -> bool:
	var is_near := func(other: Vector3) -> bool: return other.distance_to(point) < 1.5
	return point.is_finite() and not (agent is SurefootAgent3D and taken.any(is_near))


func _own(point: Vector3) -> Variant:
	if _course.root is Node3D:
		return point
	return Space.flat(point)
