from readlist.desktop import model_files
from readlist.sources import model


def test_the_progress_of_a_download_through_two_bars_never_goes_back(monkeypatch):
    def download_as_xet_does(repository, name, *, tqdm_class, **options):
        size = 23_000_000 if name == model_files.MODEL_FILE else 700_000
        written, received = tqdm_class(total=size), tqdm_class(total=size)
        for bar in (received, received, written, received, written, written, received, written):
            bar.update(size // 4)

    monkeypatch.delenv("READLIST_OFFLINE")
    monkeypatch.setattr(model, "hf_hub_download", download_as_xet_does)
    shares = []
    model.download(lambda stage, done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert 0.95 < shares[-1] <= 1
