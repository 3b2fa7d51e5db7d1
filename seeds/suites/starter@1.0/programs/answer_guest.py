from vendors import slack, slack_channel, slack_history


def answer() -> dict:
    design = slack_channel("design")
    question = slack_history(design)[0]
    news = next(
        message["text"] for message in slack_history(slack_channel("general")) if "all-hands" in message["text"]
    )
    slack("chat.postMessage", channel=design, thread_ts=question["ts"], text=news)
    print(f"Told Carlos: {news}")
    return question


if __name__ == "__main__":
    answer()
