# Vars stand in for numbers, so that the engine does the work and not the compiler.
rules:
  teams: 2
  zones:
    bins: {per: [suit, 2], seen_by: all}
  define:
    double(n): n + n
    low(card): card.rank in [2, 3]
  rules:
    worth(card):
      plain: {is: 1}
      red: {when: card.suit == hearts, is: 10}
      jack: {when: card.rank == J, is: 100}
    lazy(n):
      unsafe: {is: seven // n}
      safe: {when: n == 0, is: -1}

int:
  two + seven: 9
  two - seven: -5
  two * seven + 1: 15
  -seven: -7
  seven // two: 3
  -seven // two: -4
  seven // -two: -4
  -seven % two: 1
  seven % -two: -1
  -most: -2147483647
  most - 1 + 1: 2147483647
  abs(two - seven): 5
  min(two, seven): 2
  max(two, seven): 7
  two if pile else seven: 2
  two if spare else seven: 7
  two if zero == 0 else seven // zero: 2
  unset: null
  double(double(seven)): 28
  worth(pile[0]): 100
  worth(pile[1]): 10
  worth(pile[2]): 1
  lazy(zero): -1
  lazy(two): 3
  size(pile): 3
  size(me.hand): 4
  size(spare): 0
  size(pile + me.hand): 7
  size(c for c in me.hand if c.rank == 4): 2
  size(c.rank for c in me.hand if not low(c)): 3
  size(seven..two): 0
  size(bins[hearts][1]): 0
  size(players): 4
  size(me.hand if spare else pile): 3
  sum(1..seven): 28
  sum(worth(c) for c in me.hand): 121
  sum(worth(c) * two for c in me.hand if c.suit == hearts): 40
  sum(size(p.hand) for p in players): 7
  sum(a * b for a in 1..two for b in a..seven if b < 4): 16
  sum(1 for s in subsets(me.hand, 0..seven)): 16
  sum(1 for s in subsets(1..seven, [two, -1, 9]) if sum(s) == 8): 3
  min(n for n in seven..two): null
  max(n % 3 for n in 1..seven): 2
  max(n for n in 1..seven by n % 3): 2
  min(n for n in 1..seven by n % 3): 3
  max(n for n in 1..seven by [n % 3, n]): 5
  min(n for n in 1..seven by [n < 4, -(n % 3)]): 5
  max(n for n in 1..seven by take([1, 0, 0], n)): 3
  min(n for n in seven..two by [n]): null
  size(g for g in best_groups(s for s in subsets(me.hand + pile, two))): 3
  size(g for g in best_groups(s for s in subsets(me.hand, 1) by most)): 4
  size(g for g in best_groups((s for s in subsets(pile, 1) by zero), ([] for c in pile by 1))): 0
  first(n for n in two..seven if n % 2 == 1): 3
  last(n for n in two..seven if n % 2 == 0): 6
  first(seven // (two - n) for n in 1..two): 7
  index(pile, 2H): 1
  index(me.hand, 4H): 1
  index(pile, JS): null
  order(pile.top.rank): 1
  (two..seven)[-2]: 6
  (two..seven)[seven]: null
  (two..seven)[-seven]: null
  me.seat: 0
  next.seat: 1
  turns: 0
  direction: 1

bool:
  two < seven: true
  two <= two: true
  two > seven: false
  seven >= seven: true
  two != seven: true
  unset == none: true
  unset == two: false
  not spare: true
  not pile.top: false
  not unset: true
  pile and me.hand: true
  spare or draw: true
  zero != 0 and seven // zero > 1: false
  zero == 0 or seven // zero > 1: true
  pile.top.rank < J: true
  pile.top.rank == 3: true
  spare.top.rank == none: true
  me.hand[1] == me.hand[2]: true
  me.hand[0] == me.hand[1]: false
  pile.top == 3C: true
  4H in me.hand: true
  4C in me.hand: false
  4C not in pile: true
  spare.top in me.hand: false
  two in 1..seven: true
  zero in 1..seven: false
  pile.top.rank in [2, 3]: true
  any(c.suit == hearts for c in me.hand): true
  any(c.suit == spades for c in me.hand): false
  any(c.suit == none for c in next.hand): true
  all(c.rank >= 2 for c in me.hand): true
  all(c.rank > pile.top.rank for c in me.hand): false
  all(c.rank == J for c in spare): true
  any(seven // (two - n) > 0 for n in 1..two): true
  any(c.rank == d.rank for c in me.hand for d in pile): true
  all(c != d for c in me.hand for d in pile): true
  any(c.rank == 2 or c.rank > spare.top.rank for c in me.hand): true
  me.team == players[2].team: true
  me.team == next.team: false

rank:
  pile.top.rank: 3
  spare.top.rank: null
  min(c.rank for c in me.hand): 2
  max(c.rank for c in me.hand if c.suit == hearts): 4
  min(c.rank for c in me.hand if c.suit == spades): null
  max(c.rank for c in pile): J
  last(ranks): joker
  ranks[two]: 4

suit:
  pile.top.suit: clubs
  next.hand.top.suit: null
  first(c.suit for c in pile): hearts
  suits[two]: spades

card:
  pile.top: 3C
  pile[0]: JH
  pile[-3]: JH
  face_with(pile[0].rank, me.hand[0].suit): JC
  face_with(joker, pile[0].suit): null
  pile[seven]: null
  me.hand.top: JC
  me.hand[0]: 2C
  players[3].hand.top: null
  first(c for c in me.hand if c.rank > 2): 4H
  last(c for c in me.hand if c.rank < J): 4H
  max(c for c in me.hand by worth(c)): JC
  min(c for c in pile by order(c.rank)): 2H
  first(spare): null

player:
  me: 0
  next: 1
  left_of(me): 1
  left_of(me, seven): 3
  left_of(me, -1): 3
  next_after(players[3]): 0
  first(p for p in players if not p.hand): 3
  max(p for p in players by size(p.hand)): 0

team:
  next.team: 1

list of int:
  two..4: [2, 3, 4]
  two..two + 1: [2, 3]
  "[seven, two, unset]": [7, 2, null]
  "[seven] + (1..two)": [7, 1, 2]
  take(1..seven, two): [1, 2]
  take(1..two, seven): [1, 2]
  take(1..seven, -two): []
  drop(1..4, two): [3, 4]
  drop(1..two, -two): [1, 2]
  take_last(1..seven, two): [6, 7]
  take_last(1..seven, zero): []
  take_last(1..two, seven): [1, 2]
  drop_last(1..4, two): [1, 2]
  drop_last(1..two, zero): [1, 2]
  drop_last(1..two, seven): []
  reversed(1..two): [2, 1]
  distinct([seven, two, seven, 1]): [7, 2, 1]
  sorted([seven, two, 5]): [2, 5, 7]
  sorted(n for n in 1..seven by n % 3): [3, 6, 1, 4, 7, 2, 5]
  "[10 * a + b for a in 1..two for b in a..two]": [11, 12, 22]
  "[10 * s[0] + s[1] for s in subsets(1..3, [two])]": [12, 13, 23]
  "[seven, two, seven, 1, seven] - [seven, 5, seven]": [2, 1, 7]
  "[1, 2, 1] - [1]": [2, 1]
  "[unset, most, unset] - [unset]": [2147483647, null]
  (1..two) - []: [1, 2]
  max(s for s in subsets(1..seven, 1..3) if sum(s) == 8 by size(s)): [1, 2, 5]
  min(s for s in subsets(1..seven, 1..3) if sum(s) == 8 by reversed(s)): [1, 3, 4]
  max(s for s in subsets(1..two, 3) by sum(s)): []
  sorted(n for n in 1..seven by [n % 2, -(n // 4)]): [4, 6, 2, 5, 7, 1, 3]
  sorted(n for n in reversed(0..two) by take([1, 2], n)): [0, 1, 2]

list of card:
  pile: [JH, 2H, 3C]
  me.hand: [2C, 4H, 4H, JC]
  pile + next.hand: [JH, 2H, 3C, 3H, joker]
  take(me.hand, two): [2C, 4H]
  take(me.hand, -two): []
  take_last(me.hand, two): [4H, JC]
  distinct(me.hand): [2C, 4H, JC]
  reversed(me.hand): [JC, 4H, 4H, 2C]
  "[c for c in me.hand if c.suit == clubs]": [2C, JC]
  "[c for c in me.hand if c.rank > pile.top.rank and c != JC]": [4H, 4H]
  "[c for c in me.hand if any(d.rank == c.rank for d in pile)]": [2C, JC]
  sorted(c for c in me.hand by -worth(c)): [JC, 4H, 4H, 2C]
  me.hand if me.hand else pile: [2C, 4H, 4H, JC]
  spare if spare else next.hand: [3H, joker]
  me.hand - [4H, JS]: [2C, 4H, JC]
  me.hand - [me.hand[1], me.hand[1]]: [2C, JC]
  pile - [pile[1], spare.top]: [JH, 3C]
  next.hand - [joker]: [3H]
  pile - best_groups(s for s in subsets(pile, two)): [3C]
  pile - best_groups(s for s in subsets(spare, two)): [JH, 2H, 3C]
  pile - best_groups(s for s in subsets(pile, two) by sum(order(c.rank) for c in s)): [2H]
  me.hand - best_groups(s for s in subsets(me.hand, 1) if s[0].rank == 4): [2C, JC]
  "[c for g in best_groups((pile for n in [1] by 3), ([d] for d in reversed(pile) by two)) for c in g]": [3C, 2H, JH]
  me.hand + pile - me.hand: [JH, 2H, 3C]
  "[me.hand[1], pile.top, me.hand[2]] - [me.hand[2]]": [4H, 3C]
  max(s for s in subsets(me.hand, two) by [c.rank for c in reversed(s)]): [4H, JC]
  sorted(c for c in me.hand + pile by [order(c.suit), c.rank]): [2C, 3C, JC, 2H, 4H, 4H, JH]

list of player:
  next.team.players: [1, 3]

failing int:
  most + 1 - two: overflow
  -most - two: overflow
  most * two: overflow
  seven // zero: division-by-zero
  seven % zero: division-by-zero
  unset + 1: none-value
  size(pile - best_groups(pile for n in 1..seven * 200)): list-too-long
  max(n for n in 1..two by [n, unset]): none-value
  max(n for n in 1..two by [n] + [unset]): none-value
  sum([most, two, -seven]): overflow
  size(1..most): list-too-long
  size(list(a for a in 1..seven * 100 for b in 1..seven)): list-too-long
  size(bins[hearts][two]): no-such-instance
  sum(1 for a in 1..seven * 500 for b in 1..seven * 500 for c in 1..seven if a < 0): too-much-work

failing bool:
  spare.top.rank > 2: none-value
  any(c.rank > spare.top.rank for c in me.hand): none-value
  all(c.rank == 2 or c.rank > spare.top.rank for c in me.hand): none-value
