from concurrent.futures import ThreadPoolExecutor

from auditor.cache import Cache


def test_threads_that_share_a_cache_each_get_their_own_answers():
    questions = range(4000)
    earlier = Cache("model", on_disk=True)
    for question in questions[::2]:
        earlier.put(question, -question)

    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(Cache("model", on_disk=True).get, questions))
    assert answers == [None if question % 2 else -question for question in questions]
