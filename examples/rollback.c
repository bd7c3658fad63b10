// Rollback networking in small. The game guesses that the player stays put, learns ten steps late that they ran
// off, goes back, and plays those steps again. It ends in just the state of a peer that knew all along.
//
//     cargo build --release
//     cc examples/rollback.c -Iinclude -Ltarget/release -lsurefoot -o target/rollback
//     LD_LIBRARY_PATH=target/release target/rollback

#include <stdio.h>
#include <stdlib.h>

#include "surefoot.h"

// The game's own state, which it saves beside Surefoot's.
typedef struct {
    SurefootGraph graph;
    SurefootTarget player;
    SurefootBody enemy;
} Game;

typedef struct {
    Game game;
    uint8_t bytes[4096];
    uint32_t count;
} Saved;

static void check(SurefootStatus status) {
    if (status != SUREFOOT_STATUS_OK) {
        char message[256];
        surefoot_error_message(message, sizeof message);
        fprintf(stderr, "surefoot: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static Game new_game(void) {
    Game game = {.enemy.position = {10, 0, 0}};
    SurefootGraphOptions graph_options;
    check(surefoot_graph_options_default(&graph_options, sizeof graph_options));
    check(surefoot_graph_create(&graph_options, &game.graph));
    check(surefoot_graph_add_box(game.graph, (SurefootGroup){0}, (SurefootVec3){0, -1, 0}, (SurefootVec3){20, 0, 0}));
    check(surefoot_graph_commit(game.graph));

    SurefootProfileOptions profile_options;
    SurefootProfile walker;
    check(surefoot_profile_options_default(&profile_options, sizeof profile_options, 1.0f));
    check(surefoot_profile_create(game.graph, &profile_options, &walker));

    SurefootAgentOptions agent_options;
    check(surefoot_agent_options_default(&agent_options, sizeof agent_options));
    agent_options.position = game.enemy.position;
    agent_options.built_in_mover = 1;
    check(surefoot_agent_create(game.graph, walker, &agent_options, &game.enemy.agent));
    check(surefoot_target_create(game.graph, (SurefootVec3){18, 0, 0}, 0, &game.player));
    check(surefoot_agent_approach(game.graph, game.enemy.agent, game.player));
    return game;
}

static void play(Game *game, float player_x, int steps) {
    for (int step = 0; step < steps; step++) {
        SurefootCommand command;
        check(surefoot_target_move(game->graph, game->player, (SurefootVec3){player_x, 0, 0}));
        check(surefoot_graph_step(game->graph, &game->enemy, 1, sizeof game->enemy, 0.02f, &command, sizeof command));
        game->enemy.position = command.position;
    }
}

static void save(const Game *game, Saved *saved) {
    saved->game = *game;
    check(surefoot_graph_snapshot(game->graph, saved->bytes, sizeof saved->bytes, &saved->count));
}

static void restore(Game *game, const Saved *saved) {
    *game = saved->game;
    check(surefoot_graph_restore(game->graph, saved->bytes, saved->count));
}

// Peers send each other this number.
static uint64_t checksum(const Game *game) {
    Saved saved;
    uint64_t sum;
    save(game, &saved);
    check(surefoot_snapshot_checksum(saved.bytes, saved.count, &sum));
    return sum;
}

int main(void) {
    Game ours = new_game(), peer = new_game();
    play(&peer, 18, 20);
    play(&peer, 2, 10);

    Saved confirmed;
    play(&ours, 18, 20);
    save(&ours, &confirmed);
    play(&ours, 18, 10);
    printf("after the guess: %s\n", checksum(&ours) == checksum(&peer) ? "in sync" : "desync");

    restore(&ours, &confirmed);
    play(&ours, 2, 10);
    printf("after the rollback: %s\n", checksum(&ours) == checksum(&peer) ? "in sync" : "desync");

    check(surefoot_graph_destroy(ours.graph));
    check(surefoot_graph_destroy(peer.graph));
    return EXIT_SUCCESS;
}
