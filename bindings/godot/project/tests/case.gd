extends Node
## What a test can use. Each test has a new one, in the tree, as the root of its level.

const Build := preload("../kit/build.gd")

const ARRIVED := [SurefootAgent.Outcome.ARRIVED, SurefootAgent.Reason.NONE]
const CANCELLED := [SurefootAgent.Outcome.CANCELLED, SurefootAgent.Reason.NONE]
const UNREACHABLE := [SurefootAgent.Outcome.OBSTRUCTED, SurefootAgent.Reason.UNREACHABLE]

var failures := PackedStringArray()
## The errors and warnings in the log. Any that is left at the end fails the test.
var messages: Array[String]


func expect(holds: bool, what: String) -> void:
	if not holds:
		failures.append("\n    expected: " + what)


func expect_equal(found: Variant, wanted: Variant) -> void:
	expect(found == wanted, "%s, but found %s" % [wanted, found])


func expect_near(found: Variant, wanted: Variant, within: float) -> void:
	expect(found.distance_to(wanted) <= within, "near %s, but found %s" % [wanted, found])


## Takes the messages that have this text out of the log. There must be one.
func expect_logged(text: String) -> void:
	var others := messages.filter(func(message: String) -> bool: return not text in message)
	expect(others.size() < messages.size(), "'%s' in the log" % text)
	messages.assign(others)


## The level bakes on the main thread, so that a test takes the same frames in every run.
func add_level(level: SurefootLevel = SurefootLevel2D.new()) -> SurefootLevel:
	level.bake_in_background = false
	add_child(level)
	return level


## A level with a floor at y = 0, from x = 0 to 640.
func add_flat_level() -> SurefootLevel2D:
	Build.box(self, Rect2(0, 0, 640, 32))
	var level := SurefootLevel2D.new()
	level.pixels_per_metre = 32
	return add_level(level)


func play(seconds: float) -> void:
	for step: int in ceili(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


## Sends an agent somewhere, and gives the outcome and the reason. Empty if the move does not end.
func send(agent: SurefootAgent, goal: Variant) -> Array:
	agent.set(&"target_position", goal)
	return await ending_of(agent)


func ending_of(agent: SurefootAgent) -> Array:
	var endings := record(agent.move_ended)
	for step: int in 30 * Engine.physics_ticks_per_second:
		await get_tree().physics_frame
		if endings:
			return endings[0]
	return []


## An array that gets the arguments of each later emission of a signal.
func record(emitted: Signal) -> Array:
	var emissions := []
	emitted.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


func place_of(agent: SurefootAgent) -> Variant:
	return agent.get_parent().get(&"global_position")
