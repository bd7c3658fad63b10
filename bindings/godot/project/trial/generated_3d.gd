extends RefCounted
## 3D levels from a seed.

const Build := preload("../kit/build.gd")
const Course := preload("course.gd")

const CELL := 12.0


## A yard of cells. Each has walls and pillars, low slabs, or a deck with stairs or a ramp.
static func yard(title: String, cells: int = 4) -> Course:
	var course := Course.new(title, true)
	var side := cells * CELL
	Build.block(course.root, Vector3(side / 2, -0.5, side / 2), Vector3(side, 1, side))
	for index: int in cells * cells:
		var holder := Node3D.new()
		holder.position = Vector3(index % cells + 0.5, 0, floori(index / float(cells)) + 0.5) * CELL
		holder.rotation.y = course.between(0, TAU)
		course.root.add_child(holder)
		[_add_walls, _add_walls, _add_slabs, _add_deck, _add_deck][course.random.randi() % 5].call(
			course, holder
		)
	course.bounds = AABB(Vector3.ZERO, Vector3(side, 3, side))
	course.size = Vector2(course.between(0.6, 1), course.between(1.5, 2))
	var walker := SurefootProfile3D.new()
	walker.run_speed = course.between(3, 6)
	walker.jump_height = 1.2 if course.chance(0.3) else 0.0
	course.profile = walker
	return course


static func _add_walls(course: Course, holder: Node3D) -> void:
	for count: int in 4:
		var size := Vector3(course.between(0.5, 6), 3, course.between(0.3, 1))
		var middle := Vector3(course.between(-4, 4), 1.5, course.between(-4, 4))
		Build.block(holder, middle, size, Basis(Vector3.UP, course.between(0, TAU)))


static func _add_slabs(course: Course, holder: Node3D) -> void:
	for count: int in 4:
		var size := Vector3(
			course.between(1.5, 5), course.between(0.05, 0.8), course.between(1.5, 5)
		)
		Build.block(holder, Vector3(course.between(-3, 3), size.y / 2, course.between(-3, 3)), size)


static func _add_deck(course: Course, holder: Node3D) -> void:
	var height := course.between(1, 2.6)
	var run := 4.5
	Build.block(holder, Vector3(-2, height - 0.15, 0), Vector3(4, 0.3, 5))
	if course.chance(0.5):
		var tilt := Basis(Vector3.BACK, -atan2(height, run))
		var size := Vector3(Vector2(run, height).length(), 0.2, 2.5)
		Build.block(holder, Vector3(run / 2, height / 2, 0) - tilt.y * 0.1, size, tilt)
		return
	var steps := ceili(height / course.between(0.17, 0.3))
	for step: int in steps:
		var size := Vector3(run / steps, height * (steps - step) / steps, 2.5)
		Build.block(holder, Vector3(size.x * (step + 0.5), size.y / 2, 0), size)
