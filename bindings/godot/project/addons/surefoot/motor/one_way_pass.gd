@tool
extends RefCounted
## Has a 2D body meet one-way floors as its routes expect: only from above, and not while it drops
## or climbs. Godot has no switch for that, so such a floor is a collision exception for a while.

const Tops := preload("one_way_tops.gd")

## Feet this far under a top, in metres, still stand on it.
const SUNK := 0.04
## How far past its travel in a step a body looks for floors, in metres.
const REACH := 0.05
## A fall of more than this in a step, in metres, can pass the end of a floor.
const FAST := 0.1
## How far above a floor such a fall is stopped, in pixels: within Godot's margin for a contact.
const HOVER := 0.04
const MOST_SHAPES := 32

var _body: PhysicsBody2D
var _metre: float
var _query := PhysicsShapeQueryParameters2D.new()
var _box := RectangleShape2D.new()
## The RIDs of the bodies that it passes.
var _passed := {}
var _has_dropped := false


func _init(body: PhysicsBody2D, metre: float) -> void:
	_body = body
	_metre = metre
	_query.shape = _box
	_query.exclude = [body.get_rid()]


## [param bounds] is the box round the body, and [param travel] its move in this step. Returns how
## far down that may go. Godot lets a body through if it would sink deeper into a floor than it
## overlaps its end, so a fast one is stopped just above it.
func update(bounds: Rect2, radius: float, travel: Vector2, passes_all: bool) -> float:
	var arrival := Rect2(bounds.position + travel, bounds.size)
	var swept := bounds.merge(arrival)
	var descent := travel.y
	_has_dropped = passes_all or (_has_dropped and not _passed.is_empty())
	var to_pass := {}
	var to_meet := {}
	var solids := {}
	for hit: Dictionary in _shapes_in(swept.grow(REACH * _metre)):
		var tops := Tops.of_hit(hit)
		if tops.is_empty():
			solids[hit.rid] = true
		elif passes_all or bounds.end.y > Tops.rest_height(tops, bounds, radius) + _slack(hit):
			to_pass[hit.rid] = true
		else:
			to_meet[hit.rid] = true
			if travel.y > FAST * _metre and Tops.is_level_under(tops, arrival, radius):
				var room := Tops.rest_height(tops, arrival, radius) - bounds.end.y
				descent = minf(descent, maxf(room - HOVER, 0))
	# An exception is for a whole body, so one that has another shape in the way gets none.
	for rid: RID in to_pass.keys():
		if to_meet.has(rid) or (solids.has(rid) and _has_solid_in(rid, swept)):
			to_pass.erase(rid)
	_pass_only(to_pass)
	return descent


func release() -> void:
	_pass_only({})


func _pass_only(bodies: Dictionary) -> void:
	for rid: RID in _passed:
		if not bodies.has(rid):
			PhysicsServer2D.body_remove_collision_exception(_body.get_rid(), rid)
	for rid: RID in bodies:
		if not _passed.has(rid):
			PhysicsServer2D.body_add_collision_exception(_body.get_rid(), rid)
	_passed = bodies


## How far the feet may be under a floor, and still stand on it.
func _slack(hit: Dictionary) -> float:
	# A floor that it has just dropped through is not one that it has sunk into.
	var slack := 0.0 if _has_dropped and _passed.has(hit.rid) else SUNK * _metre
	# A lift has already risen in this step, and its rider is about to follow. If it has just
	# turned, the rider went down as far.
	if hit.collider is AnimatableBody2D:
		var state := PhysicsServer2D.BODY_STATE_LINEAR_VELOCITY
		var rising: float = -PhysicsServer2D.body_get_state(hit.rid, state).y
		slack += 2 * maxf(rising, 0) / Engine.physics_ticks_per_second
	return slack


func _has_solid_in(rid: RID, rect: Rect2) -> bool:
	for hit: Dictionary in _shapes_in(rect):
		if hit.rid == rid and Tops.of_hit(hit).is_empty():
			return true
	return false


func _shapes_in(rect: Rect2) -> Array[Dictionary]:
	_box.size = rect.size
	_query.transform = Transform2D(0, rect.get_center())
	_query.collision_mask = _body.collision_mask
	return _body.get_world_2d().direct_space_state.intersect_shape(_query, MOST_SHAPES)
