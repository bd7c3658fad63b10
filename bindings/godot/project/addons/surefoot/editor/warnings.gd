@tool
extends RefCounted
## The configuration warnings of every node: what is missing, and what will not work.

const Simulation := preload("../level/simulation.gd")
const Space := preload("../space.gd")

## Physics steps between two looks at a node in the editor.
const STEPS_BETWEEN_LOOKS := 30

## By the instance id of each node that has warnings, what they were at the last look.
static var _shown := {}


## Called in every step in the editor. A warning depends on other nodes, which tell of no change.
static func keep_fresh(node: Node) -> void:
	var key := node.get_instance_id()
	if (Engine.get_physics_frames() + hash(key)) % STEPS_BETWEEN_LOOKS != 0:
		return
	if node is SurefootAgent:
		(node as SurefootAgent).refresh()
	var warnings: PackedStringArray = node.call(&"_get_configuration_warnings")
	if warnings != _shown.get(key, PackedStringArray()):
		_shown[key] = warnings
		node.update_configuration_warnings()


static func of_level(level: SurefootLevel, simulation: Simulation) -> PackedStringArray:
	if not (level is SurefootLevel2D or level is SurefootLevel3D):
		return ["Add a SurefootLevel2D or a SurefootLevel3D in its place."]
	if simulation and simulation.is_baked() and simulation.sources.layers_read == 0:
		if simulation.space.kind != Space.Kind.TOP_DOWN:
			return [
				"No static body or tile set under its parent is on a layer of its collision mask."
			]
	return []


static func of_agent(agent: SurefootAgent) -> PackedStringArray:
	if not (agent is SurefootAgent2D or agent is SurefootAgent3D):
		return ["Add a SurefootAgent2D or a SurefootAgent3D in its place."]
	var suffix := "2D" if agent is SurefootAgent2D else "3D"
	var body := agent.get_parent()
	if not body or not body.is_class("Node" + suffix):
		return [
			"Its parent must be the enemy: a CharacterBody%s, or another Node%s." % [suffix, suffix]
		]
	var warnings := _of_body(agent, body) + _of_intent(agent)
	if agent._session:
		warnings += _of_stay(agent, body)
	elif not agent._level and not _is_in_own_scene(agent):
		warnings.append(
			"It has no level to move in. Add a SurefootLevel%s to the level's root." % suffix
		)
	return warnings


static func of_part(part: Node) -> PackedStringArray:
	var warnings := PackedStringArray()
	var body := part.get_parent()
	var is_on_body := (
		part is SurefootObstacle2D or part is SurefootObstacle3D or part is SurefootPlatform2D
	)
	if is_on_body and not (body is CollisionObject2D or body is CollisionObject3D):
		warnings.append("Its parent must be a body with a collision shape.")
	elif part is SurefootPlatform2D and not body is AnimatableBody2D:
		warnings.append("Godot carries riders well only on an AnimatableBody2D.")
	if not part.is_inside_tree():
		return warnings
	var levels := part.get_tree().get_nodes_in_group(SurefootLevel._GROUP)
	var own := levels.filter(
		func(it: SurefootLevel) -> bool: return it._root().is_ancestor_of(part)
	)
	if levels and not own:
		warnings.append(
			"It is not under the parent of any Surefoot level, so no agent knows of it."
		)
	elif own and (part is SurefootPlatform2D or part is SurefootLadder2D):
		if own[0].get(&"view") != SurefootLevel2D.View.SIDE:
			warnings.append("It does nothing in a level that is not seen from the side.")
	return warnings


static func _of_body(agent: SurefootAgent, body: Node) -> PackedStringArray:
	var warnings := PackedStringArray()
	if body is RigidBody3D:
		warnings.append("It cannot move a RigidBody3D by its physics. Use a CharacterBody3D.")
	var script := body.get_script() as Script
	if agent.moves_body and script and "move_and_slide(" in script.source_code:
		warnings.append(
			"Its parent's script also calls move_and_slide. Take that out, or turn Moves Body off."
		)
	return warnings


static func _of_intent(agent: SurefootAgent) -> PackedStringArray:
	var warnings := PackedStringArray()
	var distances := agent._distances()
	var needs_target := agent.brain_enabled or agent.mode >= SurefootAgent.Mode.FACE
	if needs_target and not is_instance_valid(agent.target) and not agent.target_group:
		warnings.append("It has nothing to go after. Set its Target or its Target Group.")
	if agent.patrol == SurefootAgent.Patrol.WAYPOINTS and agent._waypoints().is_empty():
		warnings.append("It patrols waypoints, and has none.")
	if agent.brain_enabled and distances.chase > distances.alert:
		warnings.append("Its Chase Range must not be greater than its Alert Range.")
	if distances.min >= distances.max:
		warnings.append("Its Min Distance must be less than its Max Distance.")
	if agent.min_pause > agent.max_pause:
		warnings.append("Its Min Pause must not be longer than its Max Pause.")
	return warnings


static func _of_stay(agent: SurefootAgent, body: Node) -> PackedStringArray:
	var session := agent._session
	var simulation := agent._level._simulation
	if session.refusal:
		return ["Its profile is refused: %s." % session.refusal]
	var warnings := PackedStringArray()
	if not session.motor.is_built_in():
		if session.motor.shape.size == Vector2.ZERO:
			warnings.append("Its parent has no collision shape.")
		if (
			simulation.sources.layers_read & ~body.get(&"collision_mask")
			and not session.profile_options.get("flies")
		):
			warnings.append("The level is baked from layers that its parent does not collide with.")
	if session.profile and simulation.is_baked() and not session.profile_options.flies:
		if not (
			session.graph.standable_point(session.profile, session.motor.shape.feet()).is_finite()
		):
			warnings.append("No floor that its body fits is within 2 m of its feet.")
		session.graph.take_error()
	return warnings


## An enemy's own scene has no level, and needs none.
static func _is_in_own_scene(agent: Node) -> bool:
	var tree := agent.get_tree() if agent.is_inside_tree() else null
	return Engine.is_editor_hint() and (not tree or agent.get_parent() == tree.edited_scene_root)
