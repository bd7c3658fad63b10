@tool
class_name SurefootLink3D
extends SurefootPart3D
## A way between two floors that is placed by hand: a teleporter, a jump pad, or one of your own.
##
## Ordinary jumps and falls need none, since they are generated.

## How it is crossed. A jump gets whatever strength it needs. For a custom link, carry the body
## across on [signal SurefootAgent.link_started], and then call [method SurefootAgent.finish_link].
@export_enum("Jump:1", "Fall:2", "Climb:4", "Teleport:5", "Custom:8") var kind := 1
## Where it starts, relative to this node. It is moved to the nearest floor within 2 m.
@export var start_position := Vector3.ZERO
## Where it ends, likewise.
@export var end_position := Vector3(0, 0, -2)
## Whether it also leads from its end to its start.
@export var bidirectional := true
## What crossing it costs a route. At zero, that is the time that it takes.
@export_range(0, 60, 0.1, "or_greater", "suffix:s") var cost := 0.0


func _placement(_kind: Space.Kind) -> Placement:
	var options := {"kind": kind, "both_ways": bidirectional, "tag": get_instance_id()}
	if cost != 0:
		options.cost = cost
	var placement := Placement.new(Placement.Kind.LINK, options)
	placement.stops = [to_global(start_position), to_global(end_position)]
	return placement
