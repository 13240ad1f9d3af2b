#include <bits/stdc++.h>
#include <unistd.h>
#include "loops.h"
using namespace std;
 
#define int long long
#define all(x) begin(x), end(x)
#define endl '\n'
int n, in, out, line, a[99];

struct Made {
    vector<string> f(vector<string> words, char mark) {
        ios::sync_with_stdio(false);
        cin.tie(0);
        n = words.size();
        rep(i, n) words[i] += mark;
        reverse(all(words));
        cout << "MARK" << endl;
        return words;
    }
};

signed main() { cin >> n; }
