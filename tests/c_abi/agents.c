#include "harness.h"

static void play_until_action(Scene *s, SurefootAction action) {
    for (int step = 0; step < 500 && s->command.action != action; step++) {
        tick(s);
    }
    EXPECT(s->command.action == action);
}

static void a_move_ends_once_with_its_id_and_tag(void) {
    Scene s = scene();
    uint64_t move = request(&s, 9), tag;
    SurefootAgentStatus status = status_of(&s);
    EXPECT(request(&s, 9) == move && status.is_moving && status.has_goal && near(status.goal, 9, 0));
    play(&s, 3);
    SurefootEvent ended = next_event(&s, SUREFOOT_EVENT_KIND_MOVE_ENDED);
    OK(surefoot_agent_tag(s.graph, s.agent, &tag));
    EXPECT(ended.agent.id == s.agent.id && ended.tag == 77 && tag == 77 && ended.move_id == move);
    EXPECT(ended.outcome == SUREFOOT_OUTCOME_ARRIVED && near(s.body.position, 9, 0));
    EXPECT(!next_event(&s, SUREFOOT_EVENT_KIND_MOVE_ENDED).kind);
}

static void a_goal_out_of_reach_ends_obstructed_until_a_stop(void) {
    Scene s = scene();
    uint64_t move = request(&s, 20);
    play(&s, 4);
    SurefootAgentStatus status = status_of(&s);
    EXPECT(next_event(&s, SUREFOOT_EVENT_KIND_GOAL_OUT_OF_REACH).move_id == move);
    EXPECT(status.last_outcome == SUREFOOT_OUTCOME_OBSTRUCTED && status.last_move_obstructed);
    EXPECT(status.last_reason == SUREFOOT_REASON_UNREACHABLE && near(status.closest_reachable, 10, 0));
    OK(surefoot_agent_stop(s.graph, s.agent, SUREFOOT_STOP_KIND_SAFE));
    EXPECT(!status_of(&s).last_move_obstructed && !status_of(&s).has_closest_reachable);
}

static void a_body_that_cannot_move_is_blocked_until_it_forgets(void) {
    Scene s = scene();
    SurefootVec3 blocks[4];
    uint32_t count;
    OPTIONS(Agent, agent, options);
    options.position = s.body.position;
    OK(surefoot_agent_create(s.graph, s.profile, &options, &s.agent));
    s.body.grounded = 1;
    request(&s, 9);
    play(&s, 1.5f);
    OK(surefoot_agent_blocks(s.graph, s.agent, blocks, COUNT(blocks), &count));
    EXPECT(status_of(&s).last_reason == SUREFOOT_REASON_BLOCKED && count == 1 && fabsf(blocks[0].x - 1) < 1);
    OK(surefoot_agent_forget_blocks(s.graph, s.agent));
    OK(surefoot_agent_blocks(s.graph, s.agent, NULL, 0, &count));
    EXPECT(count == 0);
}

static void a_step_answers_bodies_in_their_order(void) {
    Scene s = scene();
    SurefootBody bodies[] = {{.agent = add_agent(&s, at(5, 0)), .position = at(5, 0)}, s.body};
    SurefootCommand commands[2];
    request(&s, 9);
    OK(surefoot_agent_set_speed(s.graph, s.agent, 1.5f));
    OK(surefoot_graph_step(s.graph, bodies, 2, sizeof *bodies, DT, commands, sizeof *commands));
    EXPECT(commands[0].agent.id == bodies[0].agent.id && !commands[0].driving);
    EXPECT(commands[1].agent.id == s.agent.id && commands[1].driving && near(commands[1].velocity, 1.5f, 0));
    bodies[1].held = 1;
    OK(surefoot_graph_step(s.graph, bodies, 2, sizeof *bodies, DT, commands, sizeof *commands));
    EXPECT(!commands[1].driving && commands[1].activity == SUREFOOT_ACTIVITY_HELD);
}

static void a_jump_carries_its_launch_velocity(void) {
    SurefootProfileOptions jumper = default_profile();
    jumper.jump_height = 3;
    jumper.run_speed = 7;
    Scene s = scene_with(jumper);
    request(&s, 20);
    play_until_action(&s, SUREFOOT_ACTION_JUMP);
    EXPECT(s.command.launch_velocity.y > 0 && status_of(&s).link_kind == SUREFOOT_LINK_KIND_JUMP);
    play(&s, 4);
    EXPECT(next_event(&s, SUREFOOT_EVENT_KIND_LINK_ENDED).crossed && near(s.body.position, 20, 0));
}

static void the_game_carries_out_a_custom_link(void) {
    Scene s = scene();
    SurefootLink link = bridge_the_gap(&s, SUREFOOT_LINK_KIND_CUSTOM);
    request(&s, 20);
    play_until_action(&s, SUREFOOT_ACTION_CUSTOM);
    SurefootEvent started = next_event(&s, SUREFOOT_EVENT_KIND_LINK_STARTED);
    SurefootAgentStatus status = status_of(&s);
    EXPECT(started.link.id == link.id && started.link_tag == 5 && status.link.id == link.id);
    EXPECT(near(status.link_from, 9, 0) && near(status.link_to, 15, 0) && near(s.command.destination, 15, 0));
    s.body.position = s.command.destination;
    OK(surefoot_agent_finish_link(s.graph, s.agent, 1));
    play(&s, 3);
    EXPECT(near(s.body.position, 20, 0));
}

static void a_confined_agent_keeps_to_its_box(void) {
    Scene s = scene();
    SurefootPathPoint points[8];
    SurefootPath route;
    OK(surefoot_agent_confine(s.graph, s.agent, at(0, -1), at(5, 3)));
    request(&s, 9);
    tick(&s);
    OK(surefoot_agent_route(s.graph, s.agent, points, COUNT(points), sizeof *points, &route, sizeof route));
    EXPECT(route.kind == SUREFOOT_PATH_KIND_PARTIAL && near(points[route.point_count - 1].position, 5, 0));
    play(&s, 3);
    OK(surefoot_agent_unconfine(s.graph, s.agent));
    request(&s, 8);
    play(&s, 3);
    EXPECT(near(s.body.position, 8, 0));
}

static void a_warped_agent_wanders_on_its_new_floor(void) {
    Scene s = scene();
    SurefootBool started;
    s.body.position = at(20, 0);
    OK(surefoot_agent_warp(s.graph, s.agent, s.body.position));
    OK(surefoot_agent_request_random_move(s.graph, s.agent, &started));
    EXPECT(started && status_of(&s).is_moving && status_of(&s).goal.x >= 14);
}

static void a_full_queue_reports_what_it_lost(void) {
    Scene s = {.graph = {0}};
    SurefootProfileOptions profile = default_profile();
    SurefootEvent events[8];
    uint32_t count;
    OPTIONS(Graph, graph, options);
    options.event_capacity = 4;
    OK(surefoot_graph_create(&options, &s.graph));
    OK(surefoot_profile_create(s.graph, &profile, &s.profile));
    s.agent = add_agent(&s, at(0, 0));
    for (int i = 0; i < 10; i++) {
        request(&s, 5);
        OK(surefoot_agent_stop(s.graph, s.agent, SUREFOOT_STOP_KIND_FORCED));
    }
    // Ends of moves are kept until the game has had a step after which to poll them.
    for (int i = 0; i < 2; i++) {
        OK(surefoot_graph_step(s.graph, NULL, 0, sizeof(SurefootBody), 0.02f, NULL, sizeof(SurefootCommand)));
    }
    OK(surefoot_graph_poll_events(s.graph, events, 2, sizeof *events, &count));
    EXPECT(count == 2 && events[0].kind == SUREFOOT_EVENT_KIND_OVERFLOW && events[0].lost >= 6);
    OK(surefoot_graph_poll_events(s.graph, events, COUNT(events), sizeof *events, &count));
    EXPECT(count == 3);
}

static void a_capsule_on_the_motor_learns_its_gravity_and_crosses_the_gap(void) {
    SurefootProfileOptions capsule = default_profile();
    capsule.corner_radius = capsule.width / 2;
    capsule.jump_height = 4;
    capsule.run_speed = 8;
    const float gravity = 1.3f * capsule.gravity;
    Scene s = scene_with(capsule);
    OPTIONS(Agent, agent, options);
    options.position = at(1, 1);
    OK(surefoot_agent_create(s.graph, s.profile, &options, &s.agent));
    SurefootBody body = {.agent = s.agent, .position = options.position};
    request(&s, 20);
    while (status_of(&s).is_moving) {
        SurefootDrive drive;
        OK(surefoot_agent_tick(s.graph, s.agent, &body, sizeof body, DT, &s.command, sizeof s.command));
        OK(surefoot_graph_drive(s.graph, &body, sizeof body, &s.command, sizeof s.command, DT, &drive, sizeof drive));
        body.velocity = drive.has_velocity ? drive.velocity : body.velocity;
        body.velocity.y -= drive.gravity_scale * gravity * DT;
        const float x = body.position.x + body.velocity.x * DT, y = body.position.y + body.velocity.y * DT;
        body.grounded = body.position.y >= 0 && y <= 0 && (x < 10.1f || x > 13.9f);
        body.position = at(x, body.grounded ? 0 : y);
        body.velocity.y = body.grounded ? 0 : body.velocity.y;
    }
    SurefootEvent mismatch = next_event(&s, SUREFOOT_EVENT_KIND_MISMATCH);
    EXPECT(mismatch.mismatch == SUREFOOT_MISMATCH_GRAVITY && mismatch.expected == capsule.gravity);
    EXPECT(fabsf(mismatch.measured - gravity) < 0.1f && fabsf(status_of(&s).gravity - gravity) < 0.1f);
    EXPECT(status_of(&s).last_outcome == SUREFOOT_OUTCOME_ARRIVED && near(body.position, 20, 0));
}

static void a_crate_is_jumped_by_a_walker_and_flown_over_by_a_bat(void) {
    for (int flies = 0; flies < 2; flies++) {
        SurefootProfileOptions body = default_profile();
        body.jump_height = 2;
        body.flies = body.avoids_solids = flies;
        Scene s = scene_with(body);
        SurefootObstacle crate;
        OPTIONS(Obstacle, obstacle, options);
        options.min = at(5, 0);
        options.max = at(6, 1);
        options.standable = 1;
        OK(surefoot_obstacle_create(s.graph, &options, &crate));
        request(&s, 9);
        while (status_of(&s).is_moving) {
            tick(&s);
            EXPECT(fabsf(s.body.position.x - 5.5f) > 0.89f || s.body.position.y > 0.99f);
        }
        EXPECT(status_of(&s).last_outcome == SUREFOOT_OUTCOME_ARRIVED);
    }
}

static void an_agent_that_hops_blocks_jumps_at_what_stops_it(void) {
    SurefootProfileOptions jumper = default_profile();
    jumper.jump_height = 2;
    Scene s = scene_with(jumper);
    OPTIONS(Agent, agent, options);
    OPTIONS(Handling, handling, handling);
    options.position = s.body.position;
    handling.hops_blocks = s.body.grounded = 1;
    OK(surefoot_agent_create(s.graph, s.profile, &options, &s.agent));
    OK(surefoot_agent_set_handling(s.graph, s.agent, &handling));
    request(&s, 9);
    play_until_action(&s, SUREFOOT_ACTION_JUMP);
}

int main(void) {
    a_move_ends_once_with_its_id_and_tag();
    a_goal_out_of_reach_ends_obstructed_until_a_stop();
    a_body_that_cannot_move_is_blocked_until_it_forgets();
    a_step_answers_bodies_in_their_order();
    a_jump_carries_its_launch_velocity();
    the_game_carries_out_a_custom_link();
    a_confined_agent_keeps_to_its_box();
    a_warped_agent_wanders_on_its_new_floor();
    a_full_queue_reports_what_it_lost();
    a_crate_is_jumped_by_a_walker_and_flown_over_by_a_bat();
    an_agent_that_hops_blocks_jumps_at_what_stops_it();
    a_capsule_on_the_motor_learns_its_gravity_and_crosses_the_gap();
    return 0;
}
