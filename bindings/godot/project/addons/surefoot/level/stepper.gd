@tool
extends RefCounted
## Steps many agents in one native call. The layout of the arrays is that of step.rs.

const Session := preload("../agent/session.gd")

const GROUNDED := 1
const HELD := 2
const VECTORS_OUT := 5
const NUMBERS_OUT := 4


## Passes each session's body to the graph, and writes its command.
static func step(graph: SurefootGraph, sessions: Array[Session], delta: float) -> void:
	var ids := PackedInt64Array()
	var vectors := PackedVector3Array()
	var flags := PackedByteArray()
	for session: Session in sessions:
		var body := session.body
		ids.append(session.id)
		vectors.append(body.position)
		vectors.append(body.velocity)
		vectors.append(body.ground_velocity)
		vectors.append(body.ground_normal)
		flags.append((GROUNDED if body.grounded else 0) | (HELD if body.held else 0))
	var answer := graph.step(ids, vectors, flags, delta)
	if answer:
		_write_commands(sessions, answer[0], answer[1])


static func _write_commands(
	sessions: Array[Session], vectors: PackedVector3Array, numbers: PackedFloat32Array
) -> void:
	for index: int in sessions.size():
		var command := sessions[index].command
		var vector := index * VECTORS_OUT
		var number := index * NUMBERS_OUT
		command.velocity = vectors[vector]
		command.argument = vectors[vector + 1]
		command.facing = vectors[vector + 2]
		command.position = vectors[vector + 3]
		command.drive_velocity = vectors[vector + 4]
		command.has_drive = command.drive_velocity.is_finite()
		command.driving = numbers[number] != 0
		command.action = int(numbers[number + 1])
		command.gravity_scale = numbers[number + 2]
		command.passes_one_ways = numbers[number + 3] != 0
