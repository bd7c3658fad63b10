#include "harness.h"

static SurefootTarget add_target(const Scene *s, float x) {
    SurefootTarget target;
    OK(surefoot_target_create(s->graph, at(x, 0), 3, &target));
    return target;
}

static SurefootBrainOptions default_brain(void) {
    SurefootBrainOptions options;
    OK(surefoot_brain_options_default(&options, sizeof options, 1));
    return options;
}

static SurefootBrainState state_after_a_moment(Scene *s) {
    play(s, 0.1f);
    return status_of(s).brain_state;
}

static void a_patrol_settles_each_waypoint(void) {
    Scene s = scene();
    SurefootVec3 points[] = {at(4, 0), at(20, 0)};
    uint64_t tag;
    OPTIONS(Patrol, patrol, patrol);
    patrol.strategy = SUREFOOT_PATROL_STRATEGY_WAYPOINTS;
    OK(surefoot_waypoints_create(s.graph, points, COUNT(points), 2, &patrol.waypoints));
    OK(surefoot_waypoints_tag(s.graph, patrol.waypoints, &tag));
    OK(surefoot_agent_set_patrol(s.graph, s.agent, &patrol));
    OK(surefoot_agent_set_gait_speeds(s.graph, s.agent, 3, 5));
    OK(surefoot_agent_set_mode(s.graph, s.agent, SUREFOOT_MODE_PATROL));
    play(&s, 0.5f);
    EXPECT(tag == 2 && near(s.command.velocity, 3, 0) && s.command.gait == SUREFOOT_GAIT_WALK);
    EXPECT(status_of(&s).has_waypoint && s.command.motion == SUREFOOT_MOTION_MOVING);
    play(&s, 4);
    SurefootEvent first = next_event(&s, SUREFOOT_EVENT_KIND_WAYPOINT_SETTLED);
    SurefootEvent second = next_event(&s, SUREFOOT_EVENT_KIND_WAYPOINT_SETTLED);
    EXPECT(first.waypoint == 0 && first.outcome == SUREFOOT_OUTCOME_ARRIVED);
    EXPECT(second.waypoint == 1 && second.reason == SUREFOOT_REASON_UNREACHABLE);
    OK(surefoot_waypoints_set(s.graph, patrol.waypoints, NULL, 0));
    play(&s, 3);
    EXPECT(next_event(&s, SUREFOOT_EVENT_KIND_NO_WAYPOINTS).kind);
    OK(surefoot_waypoints_destroy(s.graph, patrol.waypoints));
}

static void an_approach_follows_its_target_until_it_is_lost(void) {
    Scene s = scene();
    SurefootTarget player = add_target(&s, 5);
    uint64_t tag;
    OK(surefoot_target_tag(s.graph, player, &tag));
    OK(surefoot_agent_set_stop_distance(s.graph, s.agent, 2));
    OK(surefoot_agent_approach(s.graph, s.agent, player));
    OK(surefoot_target_move(s.graph, player, at(9, 0)));
    play(&s, 3);
    EXPECT(tag == 3 && near(s.body.position, 7, 0) && status_of(&s).target.id == player.id);
    OK(surefoot_target_destroy(s.graph, player));
    tick(&s);
    EXPECT(next_event(&s, SUREFOOT_EVENT_KIND_TARGET_LOST).target.id == player.id);
}

static void an_agent_can_be_a_target(void) {
    Scene s = scene();
    SurefootTarget leader;
    OK(surefoot_agent_as_target(s.graph, add_agent(&s, at(8, 0)), &leader));
    OK(surefoot_agent_set_stop_distance(s.graph, s.agent, 1));
    OK(surefoot_agent_approach(s.graph, s.agent, leader));
    play(&s, 3);
    EXPECT(near(s.body.position, 7, 0));
}

static void it_moves_to_a_point_then_faces_another(void) {
    Scene s = scene();
    OK(surefoot_agent_move_to(s.graph, s.agent, at(5, 0)));
    EXPECT(status_of(&s).mode == SUREFOOT_MODE_APPROACH);
    play(&s, 2);
    EXPECT(status_of(&s).mode == SUREFOOT_MODE_IDLE && near(s.body.position, 5, 0));
    OK(surefoot_agent_face(s.graph, s.agent, at(0, 0)));
    tick(&s);
    EXPECT(near(s.command.facing, -1, 0) && s.command.gait == SUREFOOT_GAIT_ALERT);
}

static void a_brain_notices_chases_and_dies(void) {
    Scene s = scene();
    SurefootBrainOptions brain = default_brain();
    SurefootTarget player = add_target(&s, 7);
    OK(surefoot_agent_set_brain(s.graph, s.agent, &brain));
    OK(surefoot_agent_set_brain_targets(s.graph, s.agent, &player, 1));
    EXPECT(state_after_a_moment(&s) == SUREFOOT_BRAIN_STATE_ALERT && status_of(&s).engaged);
    OK(surefoot_target_move(s.graph, player, at(4, 0)));
    EXPECT(state_after_a_moment(&s) == SUREFOOT_BRAIN_STATE_CHASE);
    EXPECT(next_event(&s, SUREFOOT_EVENT_KIND_CHASE_STARTED).kind);
    OK(surefoot_agent_kill(s.graph, s.agent));
    EXPECT(state_after_a_moment(&s) == SUREFOOT_BRAIN_STATE_DEAD && !s.command.driving);
}

static void the_game_can_be_the_senses_of_a_brain(void) {
    Scene s = scene();
    SurefootBrainOptions brain = default_brain();
    brain.senses = SUREFOOT_SENSES_GAME;
    OK(surefoot_agent_set_brain(s.graph, s.agent, &brain));
    OK(surefoot_agent_set_brain_state(s.graph, s.agent, SUREFOOT_BRAIN_STATE_PATROL));
    EXPECT(state_after_a_moment(&s) == SUREFOOT_BRAIN_STATE_PATROL);
    OK(surefoot_agent_alert(s.graph, s.agent, at(9, 0)));
    EXPECT(state_after_a_moment(&s) == SUREFOOT_BRAIN_STATE_ALERT);
    OK(surefoot_agent_perceive(s.graph, s.agent, add_target(&s, 9), SUREFOOT_PERCEPTION_CLOSE));
    EXPECT(state_after_a_moment(&s) == SUREFOOT_BRAIN_STATE_CHASE);
    OK(surefoot_agent_remove_brain(s.graph, s.agent));
    EXPECT(state_after_a_moment(&s) == SUREFOOT_BRAIN_STATE_NONE);
}

static void it_keeps_its_distance_changes_its_profile_and_flees(void) {
    Scene s = scene();
    SurefootTarget target = add_target(&s, 0.5f);
    OPTIONS(Place, place, wanted);
    SurefootBestPlace place;
    SurefootBool found;
    wanted.point = at(0.5f, 0);
    wanted.min_distance = 3;
    OK(surefoot_graph_best_place(s.graph, s.profile, at(1, 0), &wanted, &place, &found));
    EXPECT(found && place.satisfies && near(place.position, 3.5f, 0));

    SurefootTacticsOptions tactics;
    OK(surefoot_tactics_options_default(&tactics, sizeof tactics, 1));
    tactics.max_distance = 2;
    REFUSED(surefoot_agent_set_tactics(s.graph, s.agent, &tactics), INVALID_ARGUMENT, "min_distance");
    tactics.min_distance = 1.5f;
    tactics.flee_distance = 100;
    OK(surefoot_agent_set_tactics(s.graph, s.agent, &tactics));
    OK(surefoot_agent_keep_distance(s.graph, s.agent, target));
    play(&s, 1);
    EXPECT(status_of(&s).mode == SUREFOOT_MODE_KEEP_DISTANCE && status_of(&s).position.x >= 2 && status_of(&s).position.x <= 2.5f);

    SurefootProfileOptions options = default_profile();
    SurefootProfile quick;
    options.run_speed = 9;
    OK(surefoot_profile_create(s.graph, &options, &quick));
    OK(surefoot_agent_set_profile(s.graph, s.agent, quick));
    SurefootEvent changed = next_event(&s, SUREFOOT_EVENT_KIND_PROFILE_CHANGED);
    EXPECT(changed.fits && changed.profile.id == quick.id && status_of(&s).profile.id == quick.id);
    OK(surefoot_agent_flee(s.graph, s.agent, target));
    play(&s, 3);
    next_event(&s, SUREFOOT_EVENT_KIND_CORNERED);
    EXPECT(status_of(&s).is_cornered);
}

int main(void) {
    it_keeps_its_distance_changes_its_profile_and_flees();
    a_patrol_settles_each_waypoint();
    an_approach_follows_its_target_until_it_is_lost();
    an_agent_can_be_a_target();
    it_moves_to_a_point_then_faces_another();
    a_brain_notices_chases_and_dies();
    the_game_can_be_the_senses_of_a_brain();
    return 0;
}
