rulekit: 1
extends: match
name: Masquerade
about: >
  A game of our own, for sixteen cards. Everyone wears one as a secret mask. Call on the guests on
  the floor to peek at a rival's mask or to change your own, and then name a mask to send its wearer
  home. Name it wrongly, and you go home yourself.
players: {min: 2, max: 5, default: 3}

options:
  target: {default: 12, min: 1, max: 50, about: The number of favours that ends the game.}
  bounty: {default: 3, min: 0, max: 9, about: The favours for unmasking a player.}

attributes:
  charm: {default: 2, min: 1, about: The favours that a mask earns if it lasts the ball.}
  trade: {choices: [spy, disguise, music], default: spy, layout: aside}
  on_call: {type: steps}

cards:
  lamplighter:
    title: Lamplighter
    text: Look at another player's mask.
    charm: 4
    copies: 4
    on_call: ask me to peek
  gossip:
    title: Gossip
    text: Name a guest. Look at every such mask.
    charm: 3
    copies: 3
    on_call: ask me to enquire
  hostess:
    title: Hostess
    text: Look at every mask.
    charm: 1
    on_call:
      - for: p in others
        do: run recognise(p)
  dancer:
    title: Dancer
    text: Change your mask for the top card of the wardrobe.
    charm: 2
    trade: disguise
    copies: 2
    on_call: run wear(wardrobe.top)
  tailor:
    title: Tailor
    text: Change your mask for one of the top three cards of the wardrobe.
    charm: 2
    trade: disguise
    copies: 2
    on_call:
      - show take_last(wardrobe, 3) to me
      - ask me to dress
  conjurer:
    title: Conjurer
    text: Secretly wear this card, or keep your mask. Hide the other.
    charm: 2
    trade: disguise
    copies: 2
    on_call:
      - move card to me.mask
      - ask me to hide
  fiddler:
    title: Fiddler
    text: Clear the floor, and take another turn.
    charm: 2
    trade: music
    copies: 2
    on_call:
      - move floor to discard
      - keep turn

zones:
  wardrobe: {seen_by: nobody, about: Midnight strikes when it is empty.}
  floor: {seen_by: all, layout: row, about: The guests that you may call on.}
  discard: {seen_by: all, layout: stack, about: Cards that cannot be anyone's mask.}
  cloakroom: {seen_by: nobody, layout: aside, about: Cards that a Conjurer has hidden.}
  mask: {per: player, seen_by: owner}

deal:
  from: wardrobe
  each_player: {mask: 1}
  table: {floor: 3}

vars:
  recognised: {per: player, start: false, seen_by: owner, about: Somebody has seen this mask.}

define:
  best: max(p.points for p in players)
  match_over: best >= target and size(p for p in players if p.points == best) == 1
  masked: list(p for p in players if p.mask)
  # For the advice. A guest has as much charm as there are copies of it.
  recalled(zone): known(zone)
  accounted_for: discard + floor + me.mask + recalled(wardrobe) + recalled(cloakroom)
  unseen(rank): >
    rank.charm - size(c for c in accounted_for if c.rank == rank)
    - size(p for p in others if any(c.rank == rank for c in recalled(p.mask)))
  disguises: size(c for c in floor if c.trade == disguise)

rules:
  appeal(card):
    spy:
      # Spy, above all when that leaves no disguise on the floor.
      is: (20 if card.rank == gossip else 30) + (15 if disguises == 0 else 0)
    disguise:
      # Take the last disguise, or trade up.
      when: card.trade == disguise
      is: 18 - 3 * me.mask.top.charm + (10 if disguises == 1 else 0)
    music:
      # Hurry a good mask towards midnight.
      when: card.trade == music
      is: 4 * me.mask.top.charm
    flight:
      # Once recognised, change your mask, or have the floor cleared.
      when: me.recognised and card.trade != spy
      is: 80 if card.trade == disguise else 70
  nerve(player, rank):
    guess:
      # Guess only if you have been recognised, and so have nothing to lose.
      is: unseen(rank) + (55 if me.recognised else -20)
    seen:
      # Name a mask that you have seen.
      when: recalled(player.mask)
      is: 100 + player.points if recalled(player.mask)[0].rank == rank else -99

procedures:
  prepare:
    - if: deals == 0
      then:
        - pick host from players
        - set dealer to host
    - for: p in players
      do: set p.recognised to false
  recognise(player):
    - show player.mask to me
    - set player.recognised to true
  wear(card):
    - move me.mask under wardrobe
    - move card to me.mask
    - set me.recognised to false
  score_deal:
    - if: size(masked) > 1
      then: {say: Midnight strikes}
    - for: p in masked
      do:
        - show p.mask
        - say: "{p} earns {p.mask.top.charm} as the {p.mask.top.rank}"
        - add p.mask.top.charm to p.points

answers:
  peek:
    about: Choose whose mask to look at.
    choose:
      player: {from: others, seen_by: all}
    say: "{me} looks behind the mask of {player}"
    advice: -99 if recalled(player.mask) else player.points
    do: run recognise(player)
  enquire:
    about: Name a guest. Whoever wears that mask shows it to you alone.
    choose:
      rank: {from: ranks, seen_by: all}
    say: "{me} asks who has come as the {rank}"
    advice: unseen(rank)
    do:
      - for: p in others if p.mask.top.rank == rank
        do: run recognise(p)
  dress:
    about: Choose your new mask. The old one goes under the wardrobe.
    choose:
      card: known(take_last(wardrobe, 3))
    say: "{me} picks {card} as a new mask"
    advice: card.charm
    do: run wear(card)
  hide:
    about: Choose the card to hide in the cloakroom. You wear the other.
    choose: {card: me.mask}
    say: "{me} hides {card}"
    # Once you are recognised, either will do: the doubt is what saves you.
    advice: 0 if me.recognised else -card.charm
    do:
      - move card to cloakroom
      - set me.recognised to false

phases:
  new_deal:
    exits:
      doors_open: {goto: ball}

  ball:
    about: Call on a guest, or unmask a player.
    first: left_of(dealer)
    sits_out: not player.mask
    actions:
      call:
        about: Call on a guest on the floor, and do what the card says.
        choose:
          card: {from: floor, refusal: That guest is not on the floor.}
        say: "{me} calls on {card}"
        advice: appeal(card)
        do:
          - move card to discard
          - run card.on_call
          - fill floor to 3 from wardrobe
      unmask:
        about: Name a player's mask. If you are right they go home, and if not you do.
        choose:
          player: {from: others, refusal: Choose another player who still wears a mask.}
          rank: ranks
        say: "{me} says that {player} is the {rank}"
        advice: nerve(player, rank)
        do:
          - if: player.mask.top.rank == rank
            then:
              - say: "Unmasked! {me} earns {bounty}, and {player} goes home"
              - move player.mask to discard
              - add bounty to me.points
            else:
              - say: "Wrong! {me} goes home in disgrace"
              - move me.mask to discard
    exits:
      midnight: {when: not wardrobe or size(masked) == 1, goto: scoring}

ending:
  score_name: favours
  winner: highest

labels:
  seen:
    about: You have seen this mask, and it has not been changed since.
    zone: mask
    when: player != me and known(zone)
    text: "you saw {known(zone)}"
  home: {per: player, when: not player.mask, text: gone home}

invariants:
  one_mask_each: all(size(p.mask) <= 1 for p in players) and masked
  the_floor_is_full: size(floor) == 3 or not wardrobe

rulebook:
  aim:
    favours:
      text: >
        Earn favours over several balls: by unmasking your rivals, and by keeping your own mask on
        until the end.
      covers: ending.score
  setup:
    deal:
      text: >
        Shuffle, and deal each player one card face down. That is your mask: look at it, and keep it
        secret. Turn three cards face up as the floor. The rest lie face down as the wardrobe. Draw
        lots for the first dealer. The player on the dealer's left starts.
      covers: [deal, prepare, ball.first]
  turn:
    choice:
      text: "On your turn, do one of these:"
      list:
        - >
          Call on a guest. Discard a card from the floor face up, and do what it says. Then fill the
          floor to three cards from the wardrobe.
        - >
          Unmask a player. Name the guest that you take their mask to be. If you are right, they go
          home and you earn {bounty} favours. If you are wrong, you go home, and their mask stays
          secret.
      covers: [ball.call, ball.unmask]
    home:
      text: A player who goes home discards their mask face up, and has no more turns at this ball.
      covers: ball.sits_out
    unmasking:
      example: a mask that is rightly named goes home
  special:
    looking:
      text: >
        Only you see a mask that you look at, but its wearer knows that you did. The Gossip's
        question is asked aloud, and answered in secret: the others do not learn whose mask you saw.
      covers: [peek, enquire, recognise]
    changing:
      text: >
        When a Dancer or a Tailor changes your mask, the old one goes face down under the wardrobe.
        The Tailor's other cards stay on top, in their order.
      covers: [wear, dress]
    conjuring:
      text: >
        Pick up the Conjurer along with your mask, and put one of the two face down in the
        cloakroom, where it stays for this ball. Nobody sees which.
      covers: hide
  scoring:
    midnight:
      text: >
        The ball ends when the wardrobe is empty, which is midnight, or when only one player is
        left. Whoever still wears a mask shows it, and earns its charm in favours. A guest's charm
        is the number of its cards, so the masks that earn most are the easiest to guess.
      covers: [ball.midnight, scoring, score_deal]
  end:
    winner:
      when: not single_deal
      text: >
        The game ends after a ball at which one player leads alone with {target} favours or more.
        That player wins.
      covers: [ending, match_over]
    one_ball:
      when: single_deal
      text: The most favours win, and ties share the win.
      covers: ending
  reference:
    call:
      text: Call on a guest on the floor, or name a player's mask.
      covers: [ball.call, ball.unmask]
    unmask:
      text: "Right: they go home, and you earn {bounty}. Wrong: you go home."
      covers: ball.unmask
    midnight:
      text: When the wardrobe is empty or one player is left, each mask earns its charm.
      covers: [ball.midnight, score_deal]

examples:
  a mask that is rightly named goes home:
    given: &three_masks
      phase: ball
      zones:
        floor: [lamplighter, tailor, conjurer]
        wardrobe: [fiddler, lamplighter, dancer, hostess, gossip]
        mask.0: [dancer]
        mask.1: [gossip]
        mask.2: [lamplighter]
      rest: discard
    play: [unmask 1 gossip]
    expect: not players[1].mask and me == players[2]
    scores: [3, 0, 0]
  a wrong name sends you home:
    given: *three_masks
    play: [unmask 1 hostess]
    expect: not players[0].mask and players[1].mask
    scores: [0, 0, 0]
  a mask that was seen is remembered until it is changed:
    given: *three_masks
    play: [call lamplighter, peek 1, call tailor, dress hostess, call gossip, enquire tailor]
    expect:
      - me == players[0] and players[1].mask.top == hostess
      - not known(players[1].mask)
  the tailor offers the top three cards:
    given: *three_masks
    play: [call tailor]
    then_moves_are: [dress dancer, dress gossip, dress hostess]
  the conjurer may be worn:
    given: *three_masks
    play: [call conjurer, hide dancer]
    expect: players[0].mask.top == conjurer and cloakroom.top == dancer
  the gossip finds only those who wear the mask:
    given:
      phase: ball
      zones: {floor: [gossip], mask.0: [dancer], mask.1: [tailor], mask.2: [hostess]}
      rest: wardrobe
    play: [call gossip, enquire hostess]
    expect: players[2].recognised and not players[1].recognised
  at midnight every mask earns its charm:
    given:
      phase: ball
      zones:
        floor: [fiddler, tailor, conjurer]
        wardrobe: [gossip, gossip]
        mask.0: [hostess]
        mask.1: [gossip]
        mask.2: [lamplighter]
      rest: discard
    play: [call fiddler]
    scores: [1, 3, 4]
  the last player left earns both bounty and charm:
    players: 2
    given:
      phase: ball
      vars: {points.0: 8}
      zones: {floor: [gossip], mask.0: [dancer], mask.1: [tailor]}
      rest: wardrobe
    play: [unmask 1 tailor]
    scores: [13, 0]
    winners: [0]
