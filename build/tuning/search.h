// A small version of the search in crapette/ai/best_first/search.py, for one turn and with no rush.
#pragma once

#include <queue>

#include "digging.h"
#include "network.h"

struct Choice {
  Steps steps;
  // In the order of play, from the seat that chose.
  BySeat standings;
  // The table that they were read from: after `end`, the next seat's.
  Table valued;
  Stage stage;
  // Tables on the way there. Their worth only guides the search.
  std::vector<Table> passed;
};

// A set that is emptied quickly and allocates seldom, since most searches are tiny.
class Keys {
  std::vector<uint64_t> slots = std::vector<uint64_t>(1 << 16);
  std::vector<int> used;

public:
  size_t size() const { return used.size(); }
  void clear() {
    for (int slot : used) slots[slot] = 0;
    used.clear();
  }
  bool insert(uint64_t key) {
    int slot = key >> 48;
    for (key |= 1; slots[slot]; slot = (slot + 1) % slots.size())
      if (slots[slot] == key) return false;
    return slots[slot] = key, used.push_back(slot), true;
  }
};

template <class Net> class Search {
  static constexpr float WON = 12, STALEMATE = 8, MOVE_COST = 0.005, DETOUR_COST = 0.03, NO_SCORE = -1e9;

  struct Node {
    Table table;
    int parent;
    Step step;
    int moves;
    bool gained, forced = false;
    BySeat standings = {};
  };
  Net &network;
  int budget;
  std::vector<Node> nodes;
  Keys found;
  std::priority_queue<std::pair<float, int>> frontier;
  Steps steps;
  int spent, best;
  float best_score;
  BySeat best_standings;
  bool unfinished;

public:
  explicit Search(Net &network, int budget = 80) : network(network), budget(budget) {}

  Choice choose(const Table &view) {
    nodes.clear(), found.clear(), frontier = {};
    spent = 0, best_score = NO_SCORE;
    reach({view, -1, {}, 0, false});
    while (frontier.size() && spent < budget && best_score < STALEMATE) {
      int index = frontier.top().second;
      frontier.pop(), expand(index);
    }
    for (; frontier.size(); frontier.pop())
      if (int index = frontier.top().second; nodes[index].gained) offer(index, nodes[index].standings, true);
    if (best_score == NO_SCORE) dig(view);
    return trace();
  }

private:
  // Only a card that must be dug out, and lay beyond the budget, leaves no place to stop.
  void dig(Table table) {
    Steps way;
    can_dig(table, rules.dig, &way);
    int index = 0;
    for (Step step : way)
      table.apply(step), nodes.push_back({table, index, step, 0, true}), index = nodes.size() - 1;
    offer(index, standings_at(table, stage_of(table)), true);
  }

  BySeat standings_at(const Table &table, Stage stage) {
    return spent++, network.standings(Net::describe(table, stage));
  }

  static BySeat won_by(int place, float margin) {
    BySeat standings = {};
    return standings[place] = margin, standings;
  }

  BySeat standings_after_ending(Table table) {
    int seat = table.mover;
    table.apply({END});
    if (table.stalled())
      return table.leader() < 0 ? BySeat() : won_by(seat_after(table.leader(), SEATS - seat), STALEMATE);
    BySeat standings = standings_at(table, STARTING);
    std::rotate(standings.begin(), standings.end() - 1, standings.end());
    return standings;
  }

  void offer(int index, const BySeat &standings, bool goes_on = false) {
    if (float score = worth_of(standings, 0) - MOVE_COST * nodes[index].moves; score > best_score)
      best = index, best_score = score, best_standings = standings, unfinished = goes_on;
  }

  void follow(int index, Step step) {
    Node next = nodes[index];
    next.parent = index, next.step = step, next.forced = false, next.gained |= !step.rearranges();
    if (step.source < RESERVE && step.target != FOUNDATION) next.moves += 2 * step.length - 1;
    next.table.apply(step), reach(next);
  }

  void reach(const Node &node) {
    const Table &table = node.table;
    if (!found.insert(table.likeness())) return;
    int index = nodes.size();
    nodes.push_back(node);
    if (!table.left(table.mover)) return offer(index, won_by(0, WON), true);
    Stage stage = stage_of(table);
    if (Steps required = stage == AWAITING ? Steps() : table.required(); required.size()) {
      // Their order matters only between twins, and the reserve's play ends what is known.
      int first = table.card_at(required[required[0].source == RESERVE && required.size() > 1].source);
      nodes[index].forced = true;
      for (Step step : required)
        if ((rules.foundation_own_pack ? BIT : TWINS)[first].has(table.card_at(step.source)))
          follow(index, step);
      return;
    }
    BySeat standings = nodes[index].standings = standings_at(table, stage);
    bool turns_blind = stage == TO_TURN && table.next_card() == UNSEEN;
    if (stage == AWAITING || (turns_blind && !can_dig(table))) offer(index, standings);
    if (stage != AWAITING) frontier.push({worth_of(standings, 0) - DETOUR_COST * node.moves, index});
  }

  void expand(int index) {
    const Table &table = nodes[index].table;
    Stage stage = stage_of(table);
    table.list_steps(steps);
    if (stage == TO_TURN && table.next_card() != UNSEEN && !can_dig(table)) steps.push_back({TURN});
    if (stage == TO_END && !can_dig(table)) offer(index, standings_after_ending(table));
    for (Step step : steps) follow(index, step);
  }

  Choice trace() const {
    Choice choice{{}, best_standings, nodes[best].table, stage_of(nodes[best].table), {}};
    for (int index = best; index >= 0; index = nodes[index].parent) {
      const Node &node = nodes[index];
      // What an unfinished line does after its last gain is planned again from there.
      if (index && !(unfinished && choice.steps.empty() && node.step.rearranges()))
        choice.steps.push_back(node.step);
      if (!unfinished && !node.forced && (index != best || choice.stage == TO_END))
        choice.passed.push_back(node.table);
    }
    std::reverse(choice.steps.begin(), choice.steps.end());
    if (!unfinished && choice.stage == TO_TURN) choice.steps.push_back({TURN});
    if (!unfinished && choice.stage == TO_END)
      choice.steps.push_back({END}), choice.valued.apply({END}), choice.stage = STARTING;
    return choice;
  }
};
