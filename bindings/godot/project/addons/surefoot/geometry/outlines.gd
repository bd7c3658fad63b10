@tool
extends RefCounted
## Godot's 2D collision shapes as polygons and segments.

const CIRCLE_CORNERS := 32


## The corners of a shape that has an inside, and otherwise none.
static func polygon(shape: Shape2D) -> PackedVector2Array:
	if shape is RectangleShape2D:
		return of_rect(shape.get_rect())
	if shape is ConvexPolygonShape2D:
		return (shape as ConvexPolygonShape2D).points
	if shape is CircleShape2D or shape is CapsuleShape2D:
		var half := shape.get_rect().size / 2
		return _capsule(half.x, half.y - half.x)
	return PackedVector2Array()


## The ends, in pairs, of a shape that is made of lines, and otherwise none.
static func segments(shape: Shape2D) -> PackedVector2Array:
	if shape is SegmentShape2D:
		return PackedVector2Array([(shape as SegmentShape2D).a, (shape as SegmentShape2D).b])
	if shape is SeparationRayShape2D:
		return PackedVector2Array(
			[Vector2.ZERO, Vector2(0, (shape as SeparationRayShape2D).length)]
		)
	if shape is ConcavePolygonShape2D:
		return (shape as ConcavePolygonShape2D).segments
	return PackedVector2Array()


static func of_rect(rect: Rect2) -> PackedVector2Array:
	var low := rect.position
	var high := rect.end
	return PackedVector2Array([low, Vector2(high.x, low.y), high, Vector2(low.x, high.y)])


## Every corner of a node's enabled collision shapes, in the world.
static func of_body(body: Node) -> PackedVector2Array:
	var corners := PackedVector2Array()
	for child: Node in body.get_children():
		var shape := child as CollisionShape2D
		var drawn := child as CollisionPolygon2D
		if shape and shape.shape and not shape.disabled:
			corners += shape.global_transform * (polygon(shape.shape) + segments(shape.shape))
		elif drawn and not drawn.disabled:
			corners += drawn.global_transform * drawn.polygon
	return corners


static func bounds(corners: PackedVector2Array) -> Rect2:
	var rect := Rect2(corners[0], Vector2.ZERO)
	for corner: Vector2 in corners:
		rect = rect.expand(corner)
	return rect


## Twice the area, which is positive if the corners go clockwise on the screen.
static func signed_area(corners: PackedVector2Array) -> float:
	var area := 0.0
	for index: int in range(2, corners.size()):
		area += (corners[index - 1] - corners[0]).cross(corners[index] - corners[0])
	return area


## The ends, in pairs, of the sides of a polygon that face up by more than they face sideways.
static func tops(corners: PackedVector2Array) -> PackedVector2Array:
	var ends := PackedVector2Array()
	var turn := signf(signed_area(corners))
	for index: int in corners.size():
		var side := corners[index] - corners[index - 1]
		if side.x * turn > 0.99 * absf(side.y):
			ends.append_array([corners[index - 1], corners[index]])
	return ends


static func _capsule(radius: float, half_straight: float) -> PackedVector2Array:
	var corners := PackedVector2Array()
	for end: float in [1.0, -1.0]:
		for index: int in CIRCLE_CORNERS / 2.0 + (1 if half_straight > 0 else 0):
			var spoke := Vector2.from_angle(TAU * index / CIRCLE_CORNERS) * radius
			corners.append(end * (spoke + Vector2(0, half_straight)))
	return corners
