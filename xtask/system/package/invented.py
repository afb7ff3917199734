"""Three weeks of a crude football, in nflverse's columns."""

import random

TEAMS = """ARI ATL BAL BUF CAR CHI CIN CLE DAL DEN DET GB HOU IND JAX KC LA LAC LV MIA MIN NE NO NYG
NYJ PHI PIT SEA SF TB TEN WAS"""
UNUSED = """desc penalty_type field_goal_result extra_point_result two_point_conv_result
penalty_yards timeout_team td_team penalty_team qb_scramble sack interception fumble fumble_lost
return_yards safety touchdown touchback penalty first_down_penalty out_of_bounds punt_blocked
own_kickoff_recovery kickoff_out_of_bounds kickoff_fair_catch two_point_attempt
defensive_two_point_conv defensive_extra_point_conv kicker_player_id punt_returner_player_id
kickoff_returner_player_id kick_distance"""


def season():
    """The games of 2024, of which week 3 is to come, and their plays."""
    chance, teams, games, plays = random.Random(1), TEAMS.split(), [], []
    for week in (1, 2, 3):
        for away, home in zip(teams[:16], teams[16 + week :] + teams[16:], strict=False):
            game = {"game_id": f"2024_{week:02}_{away}_{home}", "season": 2024, "week": week}
            game |= {"away_team": away, "home_team": home}
            scores = {it: chance.randint(10, 30) for it in ("away_score", "home_score") if week < 3}
            games.append({**game, "gameday": f"2024-09-{7 * week + 1:02}", **scores})
            plays += [{**game, **snap(chance, game, it)} for it in range(120) if week < 3]
    return games, plays


def snap(chance, game, number):
    team = game["home_team" if number // 6 % 2 else "away_team"]
    is_pass, gain = chance.random() < 0.6, chance.randint(0, 12)
    return dict.fromkeys(UNUSED.split()) | {
        "posteam": team,
        "play_type": "pass" if is_pass else "run",
        "qtr": 1 + number // 30,
        "quarter_seconds_remaining": 900 - number % 30 * 30,
        "down": 1 + number % 3,
        "ydstogo": 10 - number % 3 * 3,
        "yardline_100": 75 - number % 6 * 10,
        "yards_gained": gain,
        "complete_pass": int(is_pass and gain > 0),
        "posteam_score": 0,
        "defteam_score": 0,
        "posteam_timeouts_remaining": 3,
        "defteam_timeouts_remaining": 3,
        "passer_player_id": f"{team}-Q" if is_pass else None,
        "receiver_player_id": f"{team}-W" if is_pass else None,
        "rusher_player_id": None if is_pass else f"{team}-R",
    }
